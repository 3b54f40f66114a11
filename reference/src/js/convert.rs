//! Between JavaScript values and the services' plain data.

use rquickjs::{Array, Ctx, Function, IntoJs, Object, Result, TypedArray, Value, function::This};

use super::services::Data;

/// A lone surrogate becomes U+FFFD, as it does when Node writes it.
pub(super) fn text(value: &Value<'_>) -> Result<String> {
    let string: rquickjs::String = value.get()?;
    string.to_string().or_else(|_| {
        let prototype: Object = value
            .ctx()
            .globals()
            .get::<_, Object>("String")?
            .get("prototype")?;
        prototype
            .get::<_, Function>("toWellFormed")?
            .call((This(string),))
    })
}

pub(super) fn to_data(value: &Value<'_>) -> Result<Data> {
    Ok(if let Some(flag) = value.as_bool() {
        Data::Bool(flag)
    } else if let Some(number) = value.as_number() {
        Data::Number(number)
    } else if value.is_string() {
        Data::Text(text(value)?)
    } else if let Some(array) = value.as_array() {
        Data::List(
            array
                .iter::<Value>()
                .map(|item| to_data(&item?))
                .collect::<Result<_>>()?,
        )
    } else if let Some(bytes) = value.as_object().and_then(Object::as_typed_array::<u8>) {
        // SAFETY: the bytes belong to QuickJS, and are copied before any JavaScript can run.
        Data::Bytes(unsafe { bytes.as_bytes() }.unwrap_or_default().to_vec())
    } else {
        Data::Undefined
    })
}

impl<'js> IntoJs<'js> for Data {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        match self {
            Self::Undefined => ().into_js(ctx),
            Self::Bool(flag) => flag.into_js(ctx),
            Self::Number(number) => Ok(Value::new_number(ctx.clone(), number)),
            Self::Text(text) => text.into_js(ctx),
            Self::Bytes(bytes) => {
                TypedArray::<u8>::new_copy(ctx.clone(), bytes).map(TypedArray::into_value)
            }
            Self::List(items) => {
                let array = Array::new(ctx.clone())?;
                items
                    .into_iter()
                    .enumerate()
                    .try_for_each(|(index, item)| array.set(index, item))?;
                Ok(array.into_value())
            }
            Self::Record(fields) => {
                let object = Object::new(ctx.clone())?;
                fields
                    .into_iter()
                    .try_for_each(|(key, field)| object.set(key, field))?;
                Ok(object.into_value())
            }
        }
    }
}

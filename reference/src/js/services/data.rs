//! The values that pass between the JavaScript side of an API and its service.

/// A plain JavaScript value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Data {
    Undefined,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A `Uint8Array`.
    Bytes(Vec<u8>),
    List(Vec<Data>),
    Record(Vec<(&'static str, Data)>),
}

impl Data {
    pub(super) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn count(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

/// A call's arguments, taken in order. The JavaScript side has checked what a program can get
/// wrong, so a value of another type is a use that is not modelled.
pub(super) struct Arguments<'a> {
    name: &'a str,
    values: std::vec::IntoIter<Data>,
}

impl<'a> Arguments<'a> {
    pub fn new(name: &'a str, values: Vec<Data>) -> Self {
        Self {
            name,
            values: values.into_iter(),
        }
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    pub fn text(&mut self) -> Result<String, String> {
        match self.values.next() {
            Some(Data::Text(text)) => Ok(text),
            _ => Err(self.refusal()),
        }
    }

    /// Bytes, or text as UTF-8, which spares a program the cost of loading `Buffer`.
    pub fn bytes(&mut self) -> Result<Vec<u8>, String> {
        match self.values.next() {
            Some(Data::Bytes(bytes)) => Ok(bytes),
            Some(Data::Text(text)) => Ok(text.into_bytes()),
            _ => Err(self.refusal()),
        }
    }

    pub fn flag(&mut self) -> Result<bool, String> {
        match self.values.next() {
            Some(Data::Bool(flag)) => Ok(flag),
            _ => Err(self.refusal()),
        }
    }

    pub fn integer<T: TryFrom<i64>>(&mut self) -> Result<T, String> {
        match self.values.next() {
            Some(Data::Number(number)) if number.fract() == 0.0 => T::try_from(number as i64).ok(),
            _ => None,
        }
        .ok_or_else(|| self.refusal())
    }

    pub fn refusal(&self) -> String {
        format!("{} with these arguments", self.name)
    }
}

//! The natives by which a run says that the real program may go another way from here.

use loop_litmus_data::Excuse;
use rquickjs::Object;

use super::{Native, Reply};
use crate::js::host::site_from;
use crate::js::{Doubt, Event};

pub(super) fn doubt<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let excuse = serde_json::from_value::<Excuse>(n.text(0)?.into());
    let excuse = excuse.map_err(|error| n.unsupported(error.to_string()))?;
    emit_doubt(n, excuse, n.text(1)?);
    n.give(())
}

pub(super) fn emit_doubt(n: &Native<'_, '_>, excuse: Excuse, what: String) {
    let doubt = Doubt::unsupported(excuse, what, n.host.site(&n.ctx));
    n.host.emit(Event::Doubt(Box::new(doubt)));
}

pub(super) fn uses<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let given = n.arg::<Option<Object>>(1)?.as_ref().and_then(site_from);
    n.host
        .uses(n.text(0)?, || given.or_else(|| n.host.site(&n.ctx)));
    n.give(())
}

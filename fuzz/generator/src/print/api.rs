//! The text of statements over the APIs that only the Node engine can judge.

use std::collections::BTreeSet;

use super::recipes::recipe;
use super::{Head, Name, Printer};
use crate::op::api::{Event, Imported, Method, Resource};
use crate::tree::Node;

impl Printer<'_> {
    pub(super) fn make(&mut self, node: &Node, resource: Resource) {
        let (recipe, name) = (recipe(resource), format!("{}{}", resource.noun(), node.id));
        let fill = |text: &str| text.replace('$', &name).replace('#', &node.id.to_string());
        let modules = recipe.modules.iter().copied().map(Name::Module);
        self.names.extend(modules.chain(recipe.helper));
        recipe.before.iter().for_each(|line| self.line(fill(line)));
        let value = fill(recipe.value);
        self.line(format_args!(
            "const {name} = {value}.on('error', () => {{}});"
        ));
        for (part, statement) in recipe.parts {
            if let Some(events) = self.heard_of(node, part) {
                self.names.insert(Name::Relay);
                let statement = statement.replace("relay(", &format!("relay($, '{part}', "));
                self.line(fill(&statement.replace("...", &events)));
            }
        }
        recipe.after.iter().for_each(|line| self.line(fill(line)));
    }

    /// Only the events that are listened to, so that a shrunk program has no more than it needs.
    fn heard_of(&self, node: &Node, part: &str) -> Option<String> {
        let events: BTreeSet<String> = (self.script.users_of(node.id))
            .filter_map(|user| user.op.event()?.strip_prefix(part)?.strip_prefix(' '))
            .map(|event| format!("'{event}'"))
            .collect();
        (!events.is_empty()).then(|| Vec::from_iter(events).join(", "))
    }

    pub(super) fn listen(&mut self, node: &Node, resource: Resource, handle: &str, event: Event) {
        let head = Head::labelled(&format!("{} {event}", resource.noun()), node);
        let head = self.first_call_only(head, node);
        self.call(&format!("{handle}.on('{event}', "), head, node, ");");
    }

    pub(super) fn invoke(&mut self, node: &Node, handle: &str, method: Method) {
        self.line(format_args!("{};", method.replace('$', handle)));
        self.line(format_args!("console.log('sync {}');", node.id));
    }

    pub(super) fn import(&mut self, node: &Node, imported: Imported) {
        let log = |word: &str| format!("console.log(\"{word} {}\")", node.id);
        let code = match imported {
            Imported::BuiltIn => None,
            Imported::Plain => Some(log("module")),
            Imported::Queueing => Some(format!(
                "process.nextTick(() => {}); queueMicrotask(() => {})",
                log("tick"),
                log("promise")
            )),
            Imported::Awaiting => Some(format!(
                "await new Promise(setImmediate); {}",
                log("module")
            )),
        };
        let url = code.map_or("node:path".to_owned(), |code| {
            format!("data:text/javascript,{code}")
        });
        let before = format!("import('{url}').then(");
        self.call(&before, Head::labelled("import", node), node, ");");
    }
}

//! Turns TypeScript into JavaScript as Node does: types become spaces, so nothing moves.

use std::path::Path;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    ArrowFunctionExpression, BindingPattern, BindingPatternKind, Class, ClassElement, Declaration,
    ExportDefaultDeclarationKind, Function, PropertyKey, Statement, TSModuleDeclaration,
    TSModuleDeclarationBody, TSType,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::parser::{Fault, parse};

const MODIFIERS: [&str; 6] = [
    "abstract",
    "override",
    "private",
    "protected",
    "public",
    "readonly",
];

pub(super) fn stripped(path: &Path, source: &str) -> Result<String, Fault> {
    if path.extension().is_some_and(|extension| extension == "tsx") {
        return Err(Fault::Unsupported {
            what: "JSX",
            offset: 0,
        });
    }
    parse(path, source, |parsed| {
        let mut eraser = Eraser {
            text: source.as_bytes().to_vec(),
            fault: None,
        };
        for comment in &parsed.program.comments {
            eraser.erase(comment.span);
        }
        eraser.visit_program(&parsed.program);
        let text = String::from_utf8_lossy(&eraser.text).into_owned();
        eraser.fault.map_or(Ok(text), Err)
    })?
}

/// Comments are gone before it starts, so only tokens and spaces lie between two nodes.
struct Eraser {
    text: Vec<u8>,
    fault: Option<Fault>,
}

impl Eraser {
    fn erase(&mut self, span: Span) {
        let bytes = &mut self.text[span.start as usize..span.end as usize];
        bytes
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
    }

    /// The semicolon keeps the lines on either side apart.
    fn erase_statement(&mut self, span: Span) {
        self.erase(span);
        self.text[span.start as usize] = b';';
    }

    fn next_token(&self, from: u32) -> (usize, Option<u8>) {
        let spaces = self.text[from as usize..]
            .iter()
            .take_while(|byte| byte.is_ascii_whitespace());
        let at = from as usize + spaces.count();
        (at, self.text.get(at).copied())
    }

    fn erase_next(&mut self, from: u32, signs: &[u8]) {
        if let (at, Some(sign)) = self.next_token(from)
            && signs.contains(&sign)
        {
            self.text[at] = b' ';
        }
    }

    fn erase_item(&mut self, span: Span) {
        self.erase(span);
        self.erase_next(span.end, b",");
    }

    /// The place of a word that stands between two nodes.
    fn find_word(&self, word: &str, start: u32, end: u32) -> Option<Span> {
        let mut windows = self.text[start as usize..end as usize].windows(word.len());
        let at = windows.position(|bytes| bytes == word.as_bytes())?;
        Some(Span::sized(start + at as u32, word.len() as u32))
    }

    fn erase_member_marks(&mut self, member: Span, key: &PropertyKey<'_>, is_computed: bool) {
        for word in MODIFIERS {
            match self.find_word(word, member.start, key.span().start) {
                Some(span) if span.start == member.start => self.erase_statement(span),
                Some(span) => self.erase(span),
                None => {}
            }
        }
        let mut end = key.span().end;
        if is_computed {
            end = self.next_token(end).0 as u32 + 1;
        }
        self.erase_next(end, b"?!");
    }

    fn erase_class_head(&mut self, class: &Class<'_>) {
        if class.r#abstract {
            self.erase(Span::sized(class.span.start, "abstract".len() as u32));
        }
        if let Some(first) = class.implements.first() {
            let before = &self.text[class.span.start as usize..first.span.start as usize];
            let keyword = before
                .trim_ascii_end()
                .len()
                .saturating_sub("implements".len());
            self.erase(Span::new(
                class.span.start + keyword as u32,
                class.body.span.start,
            ));
        }
    }

    fn erase_optional_mark(&mut self, pattern: &BindingPattern<'_>) {
        if let BindingPatternKind::AssignmentPattern(it) = &pattern.kind {
            return self.erase_optional_mark(&it.left);
        }
        let annotation = pattern.type_annotation.as_ref();
        let end = annotation.map_or(pattern.span().end, |it| it.span.start);
        let last = self.text[..end as usize]
            .trim_ascii_end()
            .len()
            .saturating_sub(1);
        if matches!(self.text[last], b'?' | b'!') {
            self.text[last] = b' ';
        } else if pattern.optional {
            self.erase_next(end, b"?");
        }
    }

    /// No line may end between an arrow's parameters and its `=>`, nor after `return` or `async`.
    fn close_up_arrow(&mut self, arrow: &ArrowFunctionExpression<'_>) {
        let params = arrow.params.span;
        if let Some(types) = &arrow.type_parameters {
            self.erase(types.span);
            self.text
                .swap(types.span.start as usize, params.start as usize);
        }
        if let Some(result) = &arrow.return_type {
            self.erase(result.span);
            self.text
                .swap(params.end as usize - 1, result.span.end as usize - 1);
        }
    }

    /// What follows an expression must not join it to the next line once it is gone.
    fn erase_tail(&mut self, expression: Span, whole: Span) {
        self.erase(Span::new(expression.end, whole.end));
        if matches!(self.next_token(whole.end).1, Some(b'(' | b'[' | b'`')) {
            self.text[whole.end as usize - 1] = b';';
        }
    }

    fn refuse(&mut self, what: &'static str, span: Span) {
        self.fault.get_or_insert(Fault::Unsupported {
            what,
            offset: span.start,
        });
    }
}

impl<'a> Visit<'a> for Eraser {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        if is_only_types(statement) {
            self.erase_statement(statement.span());
        } else {
            walk::walk_statement(self, statement);
        }
    }

    fn visit_class_element(&mut self, element: &ClassElement<'a>) {
        let is_declared = matches!(element, ClassElement::PropertyDefinition(it) if it.declare);
        if is_declared || element.is_typescript_syntax() {
            self.erase_statement(element.span());
        } else {
            walk::walk_class_element(self, element);
        }
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    /// On the way out, so that what was moved into an erased span stays there.
    fn leave_node(&mut self, node: AstKind<'a>) {
        if let AstKind::ArrowFunctionExpression(it) = node {
            self.close_up_arrow(it);
        }
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSTypeParameterDeclaration(_)
            | AstKind::TSTypeParameterInstantiation(_) => self.erase(node.span()),
            AstKind::TSAsExpression(it) => self.erase_tail(it.expression.span(), it.span),
            AstKind::TSSatisfiesExpression(it) => self.erase_tail(it.expression.span(), it.span),
            AstKind::TSNonNullExpression(it) => {
                self.erase(Span::new(it.expression.span().end, it.span.end))
            }
            AstKind::Function(Function {
                this_param: Some(this),
                ..
            }) => self.erase_item(this.span),
            AstKind::ImportSpecifier(it) if it.import_kind.is_type() => self.erase_item(it.span),
            AstKind::ExportSpecifier(it) if it.export_kind.is_type() => self.erase_item(it.span),
            AstKind::Class(it) => self.erase_class_head(it),
            AstKind::MethodDefinition(it) => self.erase_member_marks(it.span, &it.key, it.computed),
            AstKind::PropertyDefinition(it) => {
                self.erase_member_marks(it.span, &it.key, it.computed)
            }
            AstKind::FormalParameter(it) if it.has_modifier() => {
                self.refuse("a TypeScript parameter property", it.span)
            }
            AstKind::FormalParameter(it) => self.erase_optional_mark(&it.pattern),
            AstKind::VariableDeclarator(it) if it.definite => self.erase_optional_mark(&it.id),
            AstKind::TSEnumDeclaration(it) => self.refuse("a TypeScript enum", it.span),
            AstKind::TSModuleDeclaration(it) => {
                self.refuse("a TypeScript namespace with code in it", it.span)
            }
            AstKind::TSTypeAssertion(it) => {
                self.refuse("a TypeScript assertion in angle brackets", it.span)
            }
            AstKind::TSImportEqualsDeclaration(it) => {
                self.refuse("TypeScript's `import =`", it.span)
            }
            AstKind::TSExportAssignment(it) => self.refuse("TypeScript's `export =`", it.span),
            AstKind::Decorator(it) => self.refuse("a decorator", it.span),
            _ => {}
        }
    }
}

fn is_only_types(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::ImportDeclaration(it) => it.import_kind.is_type(),
        Statement::ExportAllDeclaration(it) => it.export_kind.is_type(),
        Statement::ExportNamedDeclaration(it) => match &it.declaration {
            Some(declaration) => declares_only_types(declaration),
            None => it.export_kind.is_type(),
        },
        Statement::ExportDefaultDeclaration(it) => match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => true,
            _ => false,
        },
        other => other.as_declaration().is_some_and(declares_only_types),
    }
}

fn declares_only_types(declaration: &Declaration<'_>) -> bool {
    match declaration {
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        Declaration::TSModuleDeclaration(namespace) => holds_only_types(namespace),
        Declaration::TSImportEqualsDeclaration(it) => it.import_kind.is_type(),
        other => other.declare(),
    }
}

fn holds_only_types(namespace: &TSModuleDeclaration<'_>) -> bool {
    match &namespace.body {
        _ if namespace.declare => true,
        Some(TSModuleDeclarationBody::TSModuleBlock(block)) => block.body.iter().all(is_only_types),
        Some(TSModuleDeclarationBody::TSModuleDeclaration(inner)) => holds_only_types(inner),
        None => true,
    }
}

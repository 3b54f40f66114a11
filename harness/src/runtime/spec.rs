//! The `R` of `--runtime R`.

use std::str::FromStr;

use loop_litmus_data::Rule;

/// Stands for the program's file in a `cmd:` line.
pub(super) const FILE: &str = "{}";

/// A runtime as the user named it. Parsing one looks for nothing and starts nothing.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The `NAME` of `NAME=R`, else `R`.
    pub name: String,
    /// All that was typed.
    pub text: String,
    pub target: Target,
}

#[derive(Clone, Debug)]
pub enum Target {
    /// A name on PATH, or a path.
    Binary(String),
    /// The words after `cmd:`.
    Command(Vec<String>),
    Reference,
    /// `reference:break=RULE`.
    Broken(&'static Rule),
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, target) = text
            .split_once('=')
            .filter(|(name, _)| is_name(name))
            .unwrap_or((text, text));
        Ok(Self {
            name: name.to_owned(),
            text: text.to_owned(),
            target: target.parse()?,
        })
    }
}

fn is_name(text: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_.@+".contains(c);
    !text.is_empty() && text.chars().all(is_allowed)
}

/// As a Unix shell would. On Windows a backslash parts a path, and escapes nothing.
fn split_words(
    line: &str,
    keeps_backslashes: bool,
) -> Result<Vec<String>, shell_words::ParseError> {
    if !keeps_backslashes {
        return shell_words::split(line);
    }
    // No argument can hold a NUL, so one stands in.
    let words = shell_words::split(&line.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(line) = text.strip_prefix("cmd:") {
            let words =
                split_words(line, cfg!(windows)).map_err(|e| format!("{e} after `cmd:`"))?;
            if !words.iter().skip(1).any(|word| word.contains(FILE)) {
                return Err(format!(
                    "`cmd:` needs a command with `{FILE}` for the file, as in `cmd:qjs {FILE}`"
                ));
            }
            Ok(Self::Command(words))
        } else if let Some(name) = text.strip_prefix("reference:break=") {
            let rule = Rule::named(name)
                .ok_or_else(|| format!("no rule is named `{name}`; see `loop-litmus rules`"))?;
            Ok(Self::Broken(rule))
        } else if text == "reference" {
            Ok(Self::Reference)
        } else if text.is_empty() {
            Err("a runtime is a name on PATH, a path, `reference` or `cmd:...`".to_owned())
        } else {
            Ok(Self::Binary(text.to_owned()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_word_before_an_equals_sign_is_a_name() {
        for (text, name) in [
            ("nightly=./build/bun", "nightly"),
            ("node-20.1=cmd:node --x=1 {}", "node-20.1"),
            ("./a=b/node", "./a=b/node"),
            ("cmd:env A=1 node {}", "cmd:env A=1 node {}"),
            (
                "reference:break=ticks-run-out",
                "reference:break=ticks-run-out",
            ),
        ] {
            assert_eq!(text.parse::<Spec>().unwrap().name, name);
        }
    }

    #[test]
    fn a_command_is_split_into_words_without_a_shell() {
        let Ok(Target::Command(words)) = "cmd:'my node' $HOME --file={}".parse() else {
            panic!("not a command");
        };
        assert_eq!(words, ["my node", "$HOME", "--file={}"]);
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split_words(r#""C:\my tools\qjs.exe" \\host\a.js {}"#, true).unwrap();
        assert_eq!(words, [r"C:\my tools\qjs.exe", r"\\host\a.js", "{}"]);
    }

    #[test]
    fn malformed_runtimes_are_refused() {
        for text in [
            "",
            "a=",
            "cmd:",
            "cmd:{}",
            "cmd:node",
            "cmd:node '{}",
            "reference:break=x",
        ] {
            assert!(text.parse::<Spec>().is_err(), "{text}");
        }
    }
}

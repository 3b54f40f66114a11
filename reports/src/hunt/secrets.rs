//! Keeps the credentials of a command out of reports, which get published.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::explanation::Site;
use super::found::Hunt;

const MASK: &str = "***";
/// A shorter value, such as `test`, is masked in the command but may be a plain word elsewhere.
const SHORTEST_UNMISTAKABLE: usize = 6;

/// The name of an option, a variable, a header or a parameter that holds a credential.
const NAME: &str = r"(?:[\w.-]*(?:token|secret|password|passwd|passphrase|credential)[\w-]*|[\w.-]*(?:auth|authorization|cookie|key|pwd|dsn|signature)|[\w.-]*[-_](?:pass|pat|pw))";
const VALUE: &str = r#"(?<secret>"[^"]*"|'[^']*'|[^\s&"';]+)"#;

fn compiled(pattern: &str) -> Regex {
    Regex::new(&format!("(?is){pattern}")).expect("the pattern is valid")
}

/// Credentials that look like one wherever they stand.
static EVIDENT: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        compiled(r"://[^\s/:@]*:(?<secret>[^\s/]+)@"),
        compiled(r"://(?<secret>[^\s/:@]{16,})@"),
        compiled(
            r"\b(?<secret>(?:gh[opsur]_|github_pat_|glpat-|npm_|xox[abp]-|sk[-_](?:live|test)_)[a-z0-9][\w-]{0,10}[a-z0-9]{16,}[\w-]*)",
        ),
    ]
});

/// Those within one word, such as a shell's script or a header.
static NAMED: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        compiled(&format!(
            r#"\b{NAME}["']?(?:=|: ?)(?:(?:bearer|basic|token) )?{VALUE}"#
        )),
        compiled(&format!(r"(?:^|\s)--{NAME} +{VALUE}")),
        compiled(r"(?:^|\s)(?:-u|--user)[ =][^\s:]+:(?<secret>\S+)"),
    ]
});

/// A command with its credentials masked, and what they were.
struct Masked {
    text: String,
    secrets: Vec<String>,
}

fn mask_matches(text: &str, patterns: &[Regex], secrets: &mut Vec<String>) -> String {
    let mut text = text.to_owned();
    for pattern in patterns {
        let masked = pattern.replace_all(&text, |found: &Captures| {
            let (Some(whole), Some(secret)) = (found.get(0), found.name("secret")) else {
                return String::new();
            };
            secrets.push(secret.as_str().trim_matches(['"', '\'']).to_owned());
            let (before, after) = (whole.start()..secret.start(), secret.end()..whole.end());
            format!("{}{MASK}{}", &text[before], &text[after])
        });
        text = masked.into_owned();
    }
    text
}

impl Masked {
    fn command(command: &str) -> Self {
        static ASSIGNMENT: LazyLock<Regex> =
            LazyLock::new(|| compiled(&format!("^{NAME}=(?<secret>.+)$")));
        static OPTION: LazyLock<Regex> = LazyLock::new(|| compiled(&format!("^--{NAME}$")));
        static ALL: LazyLock<Regex> = LazyLock::new(|| compiled("^(?<secret>[^-].*)$"));
        static AFTER_USER: LazyLock<Regex> = LazyLock::new(|| compiled("^[^:]+:(?<secret>.+)$"));
        let words = shell_words::split(command).unwrap_or_else(|_| vec![command.to_owned()]);
        let mut secrets = Vec::new();
        let mut previous = "";
        let mut masked = Vec::new();
        for word in &words {
            let whole: &[Regex] = match previous {
                "-u" | "--user" => std::slice::from_ref(&AFTER_USER),
                option if OPTION.is_match(option) => std::slice::from_ref(&ALL),
                // A shell's script goes on after its first assignment.
                "-c" => &[],
                _ => std::slice::from_ref(&ASSIGNMENT),
            };
            let mask = |text: String, patterns| mask_matches(&text, patterns, &mut secrets);
            masked.push(
                [whole, &*EVIDENT, &*NAMED]
                    .into_iter()
                    .fold(word.clone(), mask),
            );
            previous = word;
        }
        let text = if masked == words {
            command.to_owned()
        } else {
            shell_words::join(masked)
        };
        secrets.retain(|secret| secret.len() >= SHORTEST_UNMISTAKABLE);
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        Self { text, secrets }
    }
}

/// A command as a published file may have it.
pub fn masked_command(command: &str) -> String {
    Masked::command(command).text
}

/// The hunt without the credentials of its commands, also where a message or a line repeats one.
pub(super) fn masked(hunt: &Hunt) -> Hunt {
    let Masked { text, mut secrets } = Masked::command(&hunt.command);
    let mut clean = Hunt {
        command: text.clone(),
        ..hunt.clone()
    };
    for process in &mut clean.unsteered {
        let masked = Masked::command(&process.command);
        process.command = masked.text;
        secrets.extend(masked.secrets);
    }
    let scrub = |field: &mut String| {
        if hunt.command != text {
            *field = field.replace(&hunt.command, &text);
        }
        *field = mask_matches(field, &*EVIDENT, &mut Vec::new());
        for secret in &secrets {
            *field = field.replace(secret, MASK);
        }
    };
    texts_of(&mut clean).into_iter().for_each(scrub);
    clean
}

/// All that the user's command, tests or source put in a report.
fn texts_of(hunt: &mut Hunt) -> Vec<&mut String> {
    fn lines_of(site: &mut Site) -> impl Iterator<Item = &mut String> {
        site.source.iter_mut().flat_map(|source| &mut source.lines)
    }
    let mut texts = vec![&mut hunt.command];
    for flake in hunt
        .failures
        .iter_mut()
        .chain(&mut hunt.known)
        .chain(&mut hunt.time_outs)
    {
        texts.extend([&mut flake.test, &mut flake.message]);
        texts.extend(
            [
                &mut flake.again,
                &mut flake.left_behind,
                &mut flake.other_test,
            ]
            .into_iter()
            .flatten(),
        );
        texts.extend(&mut flake.explanation.when);
        texts.extend(
            flake
                .explanation
                .sites
                .iter_mut()
                .chain(&mut flake.thrown_at)
                .flat_map(lines_of),
        );
    }
    texts.extend(
        hunt.broken
            .iter_mut()
            .flat_map(|one| [&mut one.test, &mut one.message]),
    );
    texts.extend(
        hunt.set_aside
            .iter_mut()
            .flat_map(|one| [&mut one.test, &mut one.message, &mut one.why]),
    );
    texts.extend(
        hunt.unsteered
            .iter_mut()
            .flat_map(|one| [&mut one.command, &mut one.reason]),
    );
    texts.extend(hunt.ran.iter_mut().map(|one| &mut one.test));
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_masked_however_they_are_given() {
        for command in [
            "node t.js --token=hunter2",
            "node t.js --api-key hunter2",
            "node t.js '--db-password=two hunter2'",
            "env NPM_TOKEN=hunter2 npm test",
            "env PGPASSWORD=hunter2 DB_PASS=hunter2 AWS_SECRET_ACCESS_KEY=hunter2 npm test",
            "env DATABASE_URL=postgres://app:hunter2@localhost/db npm test",
            "node t.js redis://:p@hunter2@localhost",
            "node t.js 'http://localhost/?a=1&access_token=hunter2&b=2'",
            "node t.js -H 'Authorization: Bearer hunter2'",
            "node t.js -u ada:hunter2",
            r#"node t.js '{"password":"hunter2"}'"#,
            r#"sh -c 'SECRET="a hunter2" node t.js --token hunter2'"#,
        ] {
            let masked = masked_command(command);
            assert!(
                !masked.contains("hunter2") && masked.contains(MASK),
                "{masked}"
            );
            assert!(
                masked.contains("t.js") || masked.contains("npm test"),
                "{masked}"
            );
        }
    }

    #[test]
    fn what_is_no_credential_stays() {
        for command in [
            "jest --passWithNoTests src/token.test.js",
            "mocha --grep password --author ada test/auth.js",
            "env NODE_ENV=test node t.js http://localhost:3000/a@b",
        ] {
            assert_eq!(masked_command(command), command);
        }
    }
}

//! Lines in which `<n>` stands for any number.

/// Whether a line is the pattern, with a number for each `<n>`.
pub fn fits(pattern: &str, line: &str) -> bool {
    let Some((before, after)) = pattern.split_once("<n>").filter(|_| pattern != line) else {
        return pattern == line;
    };
    let Some(rest) = line.strip_prefix(before) else {
        return false;
    };
    let is_numeric = |c: &u8| c.is_ascii_digit() || b".-e".contains(c);
    let longest = rest.bytes().take_while(is_numeric).count();
    (1..=longest)
        .rev()
        .any(|end| rest[..end].parse::<f64>().is_ok() && fits(after, &rest[end..]))
}

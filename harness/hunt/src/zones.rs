//! The time zones of `--vary zone`. A schedule has the number of one, so the list only grows.

/// Far behind and far ahead of UTC, so that in one of them the day is another at any hour; then
/// offsets that are no whole hours, summer time in either half of the year, and none at all.
const ZONES: [&str; 7] = [
    "Pacific/Pago_Pago",
    "Pacific/Kiritimati",
    "America/New_York",
    "Asia/Kathmandu",
    "Australia/Lord_Howe",
    "Europe/Berlin",
    "UTC",
];

pub fn number(turn: u32) -> u32 {
    turn % ZONES.len() as u32 + 1
}

pub fn name(number: u32) -> Option<&'static str> {
    ZONES.get((number as usize).checked_sub(1)?).copied()
}

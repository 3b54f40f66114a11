//! The dates of `--vary clock`: the next of each awkward kind, in the user's own zone.

use jiff::civil::{Date, Weekday, date};
use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};
use loop_litmus_data::{Address, Delays};
use loop_litmus_steer::codes::{POINT_DATE, POINT_DATE_READING};

use super::coverage::{Coverage, Turn};
use super::{Plan, of_kind};
use crate::groups::Group;

const HOUR: u32 = 3600;
const CROSSING_MS: u32 = 1000;

/// In seconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The run starts then.
    At(u32),
    /// It comes between two readings of the clock, in each test that has two.
    Crossing(u32),
}

impl Occasion {
    pub fn start(self) -> u32 {
        match self {
            Self::At(second) => second,
            Self::Crossing(second) => second.saturating_sub(HOUR / 2),
        }
    }

    /// Starts the test in the last second before it, and pauses at a reading. Gives whether it did.
    pub(super) fn cross_within(
        self,
        group: &Group,
        budget_ms: u32,
        turn: u32,
        coverage: &Coverage,
        plan: &mut Plan,
    ) -> bool {
        let Self::Crossing(second) = self else {
            return false;
        };
        // A runner reads the clock first and last, so the middle is likeliest to be the test's own.
        let mut readings = of_kind(group, |kind| kind == POINT_DATE_READING);
        let middle = readings.len() / 2;
        readings.rotate_left(middle);
        readings.retain(|spot| spot.address.number > 1);
        let fresh = readings
            .iter()
            .find(|spot| !coverage.has_led(&spot.address));
        let reading = fresh.or_else(|| readings.get((turn as usize).checked_rem(readings.len())?));
        let Some(reading) = reading.filter(|_| budget_ms >= CROSSING_MS && group.owner.is_some())
        else {
            return false;
        };
        let start = Address {
            kind: POINT_DATE,
            number: 1,
            ..reading.address
        };
        plan.add(start, second.saturating_sub(1 + reading.at_ms / 1000), None);
        plan.add(reading.address, CROSSING_MS, Some(Turn::Alone));
        true
    }
}

fn second_of(time: Timestamp) -> Option<u32> {
    time.as_second().try_into().ok()
}

/// The first such day after today, at that time of day.
fn next(now: &Zoned, month: i8, day: i8, (hour, minute): (i8, i8)) -> Option<u32> {
    let years = now.year()..=now.year().saturating_add(8);
    let mut days = years.filter_map(|year| Date::new(year, month, day).ok());
    let time = days.find(|day| *day > now.date())?.at(hour, minute, 0, 0);
    second_of(time.to_zoned(now.time_zone().clone()).ok()?.timestamp())
}

/// The likeliest to break a test first. A new year is also a new month, day, hour and minute.
pub fn occasions(now: &Zoned) -> Vec<Occasion> {
    let at = |month, day, time| next(now, month, day, time).map(Occasion::At);
    let new_year = next(now, 1, 1, (0, 0)).map(Occasion::Crossing);
    let sunday = now.date().nth_weekday(1, Weekday::Sunday).ok();
    let changes: Vec<u32> = (now.time_zone().following(now.timestamp()).take(2))
        .filter_map(|change| second_of(change.timestamp()))
        .collect();
    // The clocks change at about 2. So these are in the last hour of the day before, where 24 hours
    // more skip a short day, and in the first of the day itself, where they stay within a long one.
    let before =
        |change: usize, minutes: u32| Some(Occasion::At(changes.get(change)? - minutes * 60));
    let after = |change: usize| Some(Occasion::At(changes.get(change)? + 10 * HOUR));
    let early = |change: usize| {
        let day = Timestamp::from_second((*changes.get(change)?).into()).ok()?;
        let start = day.to_zoned(now.time_zone().clone()).start_of_day().ok()?;
        Some(Occasion::At(second_of(start.timestamp())? + 15 * 60))
    };
    let occasions = [
        at(1, 31, (12, 0)),
        at(2, 29, (23, 30)),
        new_year,
        at(12, 31, (23, 30)),
        early(0),
        at(1, 1, (0, 5)),
        early(1),
        at(3, 31, (0, 5)),
        new_year,
        after(0),
        sunday.and_then(|day| at(day.month(), day.day(), (9, 5))),
        after(1),
        new_year,
        at(2, 28, (12, 0)),
        before(0, 150),
        at(3, 1, (12, 0)),
        before(1, 150),
        at(10, 31, (12, 0)),
    ];
    occasions.into_iter().flatten().collect()
}

/// A mid-week noon in the middle of a month that is far from any change of the clocks. It is later
/// than every occasion, so whatever has expired by one of those has expired by then.
pub fn harmless(now: &Zoned) -> Option<u32> {
    let last = occasions(now).into_iter().map(Occasion::start).max()?;
    let last = Timestamp::from_second(last.into())
        .ok()?
        .to_zoned(now.time_zone().clone());
    let year = last.year() + i16::from(last.month() >= 6);
    let day = date(year, 6, 1)
        .nth_weekday_of_month(3, Weekday::Wednesday)
        .ok()?;
    let noon = day
        .at(12, 20, 20, 0)
        .to_zoned(now.time_zone().clone())
        .ok()?;
    second_of(noon.timestamp())
}

/// The same schedule, with all its dates moved alike so that the first is a harmless one.
pub fn made_harmless(schedule: &Delays) -> Option<Delays> {
    let dates = schedule.0.iter().filter(|(at, _)| at.kind == POINT_DATE);
    let first = dates.map(|(_, second)| *second).min()?;
    let harmless = harmless(&Zoned::now())?;
    let moved = |(at, value): (&Address, &u32)| match at.kind {
        POINT_DATE => (*at, harmless.saturating_add(value - first)),
        _ => (*at, *value),
    };
    Some(schedule.0.iter().map(moved).collect())
}

/// As the user's calendar and clock would show it.
pub fn words(second: u32) -> String {
    let time = Timestamp::from_second(second.into()).unwrap_or_default();
    let time = time.to_zoned(TimeZone::system());
    time.strftime("%A %-d %B %Y, %H:%M:%S %Z").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn local(second: u32, now: &Zoned) -> String {
        let time = Timestamp::from_second(second.into()).unwrap();
        let time = time.to_zoned(now.time_zone().clone());
        time.strftime("%F %R").to_string()
    }

    #[test]
    fn occasions_are_ahead_and_in_the_users_zone() {
        let now: Zoned = "2025-01-31T08:00[Europe/Berlin]".parse().unwrap();
        let starts = occasions(&now).into_iter().map(Occasion::start);
        let days: Vec<String> = starts.map(|second| local(second, &now)).collect();
        for day in [
            "2026-01-31 12:00",
            "2028-02-29 23:30",
            "2025-12-31 23:30",
            "2025-03-30 00:15",
            "2025-03-29 23:30",
            "2025-10-26 00:15",
        ] {
            assert!(days.iter().any(|other| other == day), "{day} in {days:?}");
        }
        assert_eq!(local(harmless(&now).unwrap(), &now), "2028-06-21 12:20");
    }

    #[test]
    fn a_zone_with_no_summer_time_has_fewer_occasions() {
        let count = |now: &str| occasions(&now.parse().unwrap()).len();
        assert_eq!(
            count("2025-05-05T08:00[UTC]") + 6,
            count("2025-05-05T08:00[Europe/Berlin]")
        );
    }
}

//! Sets a run beside the stock bot's.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;

use super::table::{Attempt, Outcome};
use crate::statistics::median;

/// A listed trip, with both players' attempts.
pub struct Comparison<'a> {
    stock: &'a Attempt,
    played: Option<&'a Attempt>,
}

/// Pairs each listed trip with the run's attempt at it, in the list's order.
pub fn compare<'a>(listed: &'a [Attempt], run: &'a [Attempt]) -> Vec<Comparison<'a>> {
    let key = |attempt: &'a Attempt| (attempt.map.as_str(), attempt.trip);
    let played: HashMap<_, _> = run.iter().map(|attempt| (key(attempt), attempt)).collect();
    listed.iter().map(|stock| Comparison { stock, played: played.get(&key(stock)).copied() }).collect()
}

impl Comparison<'_> {
    /// `None` if the run lacks the trip.
    fn outcome(&self) -> Option<Outcome> {
        self.played.map(|played| match played.outcome {
            // An agent declines a trip by stopping on its first frame.
            Outcome::Timeout if played.seconds == 0.0 => Outcome::NoRoute,
            outcome => outcome,
        })
    }

    fn arrived(&self) -> bool {
        self.outcome() == Some(Outcome::Arrived)
    }

    fn stock_arrived(&self) -> bool {
        self.stock.outcome == Outcome::Arrived
    }

    fn time_ratio(&self) -> Option<f64> {
        let comparable = self.arrived() && self.stock_arrived() && self.stock.seconds > 0.0;
        self.played.filter(|_| comparable).map(|played| played.seconds / self.stock.seconds)
    }

    /// A line that describes the failure, unless the player arrived.
    pub fn failure(&self) -> Option<String> {
        let Attempt { map, trip, outcome: stock, .. } = self.stock;
        let outcome = self.outcome().map_or("missing", Outcome::name);
        (!self.arrived()).then(|| format!("{map}\t{trip}\t{outcome}\tstock:{}", stock.name()))
    }
}

/// A run's score. `referee/README.md` defines each figure.
#[derive(Debug, PartialEq, Serialize)]
pub struct Figures {
    maps: usize,
    trips: usize,
    pub arrived_of_all: f64,
    stock_arrived_of_all: f64,
    arrived_of_attempted: f64,
    arrived_where_stock_does: f64,
    pub died: usize,
    timeout: usize,
    no_route: usize,
    pub median_time_ratio: Option<f64>,
}

impl Figures {
    pub fn of(trips: &[Comparison]) -> Self {
        let count = |outcome| trips.iter().filter(|trip| trip.outcome() == outcome).count();
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let arrived = count(Some(Outcome::Arrived));
        let no_route = count(Some(Outcome::NoRoute));
        let stock_arrived = trips.iter().filter(|trip| trip.stock_arrived()).count();
        let both_arrived = trips.iter().filter(|trip| trip.stock_arrived() && trip.arrived()).count();
        Self {
            maps: trips.iter().map(|trip| &trip.stock.map).collect::<HashSet<_>>().len(),
            trips: trips.len(),
            arrived_of_all: share(arrived, trips.len()),
            stock_arrived_of_all: share(stock_arrived, trips.len()),
            arrived_of_attempted: share(arrived, trips.len() - no_route),
            arrived_where_stock_does: share(both_arrived, stock_arrived),
            died: count(Some(Outcome::Died)),
            timeout: count(Some(Outcome::Timeout)) + count(None),
            no_route,
            median_time_ratio: median(trips.iter().filter_map(Comparison::time_ratio).collect()),
        }
    }

    /// A sentence for each threshold that the run misses.
    pub fn shortfalls(&self, min_arrived: Option<f64>, max_deaths: Option<usize>) -> Vec<String> {
        let (arrived, died) = (self.arrived_where_stock_does, self.died);
        let too_few = min_arrived
            .filter(|&least| arrived < least)
            .map(|least| format!("arrived_where_stock_does is {arrived:.4}, below {least}"));
        let too_many =
            max_deaths.filter(|&most| died > most).map(|most| format!("died is {died}, above {most}"));
        too_few.into_iter().chain(too_many).collect()
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rounded = |value: f64| format!("{value:.4}");
        let rows = [
            ("maps", self.maps.to_string()),
            ("trips", self.trips.to_string()),
            ("arrived_of_all", rounded(self.arrived_of_all)),
            ("stock_arrived_of_all", rounded(self.stock_arrived_of_all)),
            ("arrived_of_attempted", rounded(self.arrived_of_attempted)),
            ("arrived_where_stock_does", rounded(self.arrived_where_stock_does)),
            ("died", self.died.to_string()),
            ("timeout", self.timeout.to_string()),
            ("no_route", self.no_route.to_string()),
            ("median_time_ratio", self.median_time_ratio.map_or("none".into(), rounded)),
        ];
        rows.iter().try_for_each(|(name, value)| writeln!(formatter, "{name:26}{value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Arrived, Died, NoRoute, Timeout};
    use super::*;
    use crate::referee::table::parse_trip_list;

    fn attempts(map: &str, rows: &[(Outcome, f64)]) -> Vec<Attempt> {
        let attempt = |(&(outcome, seconds), trip)| Attempt { map: map.into(), trip, outcome, seconds };
        rows.iter().zip(0..).map(attempt).collect()
    }

    /// One of each way that a trip can go. The run lacks the last.
    fn mixed() -> (Vec<Attempt>, Vec<Attempt>) {
        let trips = [
            ((Arrived, 10.0), (Arrived, 5.0)),
            ((Arrived, 4.0), (Arrived, 4.0)),
            ((Arrived, 0.0), (Arrived, 0.0)),
            ((Died, 1.0), (Arrived, 9.0)),
            ((Arrived, 3.0), (Died, 2.0)),
            ((Arrived, 3.0), (Timeout, 60.0)),
            ((NoRoute, 0.0), (Timeout, 0.0)),
        ];
        let (mut stock, run): (Vec<_>, Vec<_>) = trips.into_iter().unzip();
        stock.push((Arrived, 3.0));
        (attempts("hall", &stock), attempts("hall", &run))
    }

    #[test]
    fn each_figure_counts_its_own_trips() {
        let (stock, run) = mixed();
        let expected = Figures {
            maps: 1,
            trips: 8,
            arrived_of_all: 4.0 / 8.0,
            stock_arrived_of_all: 6.0 / 8.0,
            arrived_of_attempted: 4.0 / 7.0,
            arrived_where_stock_does: 3.0 / 6.0,
            died: 1,
            timeout: 2,
            no_route: 1,
            median_time_ratio: Some(0.75),
        };
        assert_eq!(Figures::of(&compare(&stock, &run)), expected);
    }

    #[test]
    fn failures_name_both_outcomes_in_the_lists_order() {
        let (stock, mut run) = mixed();
        run.reverse();
        let failures: Vec<_> = compare(&stock, &run).iter().filter_map(Comparison::failure).collect();
        let expected = [
            "hall\t4\tdied\tstock:arrived",
            "hall\t5\ttimeout\tstock:arrived",
            "hall\t6\tno_route\tstock:no_route",
            "hall\t7\tmissing\tstock:arrived",
        ];
        assert_eq!(failures, expected);
    }

    #[test]
    fn an_arrival_on_another_map_does_not_count() {
        let (stock, run) = (attempts("hall", &[(Arrived, 1.0)]), attempts("yard", &[(Arrived, 1.0)]));
        let figures = Figures::of(&compare(&stock, &run));
        assert_eq!((figures.arrived_of_all, figures.timeout), (0.0, 1));
    }

    #[test]
    fn declining_every_trip_scores_zero_and_has_no_time_ratio() {
        let (stock, run) = (attempts("hall", &[(NoRoute, 0.0)]), attempts("hall", &[(Timeout, 0.0)]));
        let figures = Figures::of(&compare(&stock, &run));
        assert_eq!((figures.arrived_of_attempted, figures.arrived_where_stock_does), (0.0, 0.0));
        assert_eq!(figures.median_time_ratio, None);
    }

    #[test]
    fn a_threshold_is_met_at_its_exact_value() {
        let (stock, run) = mixed();
        let figures = Figures::of(&compare(&stock, &run));
        assert!(figures.shortfalls(None, None).is_empty());
        assert!(figures.shortfalls(Some(0.5), Some(1)).is_empty());
        assert_eq!(
            figures.shortfalls(Some(0.51), Some(0)),
            ["arrived_where_stock_does is 0.5000, below 0.51", "died is 1, above 0"]
        );
    }

    #[test]
    fn the_trip_list_holds_the_stock_bots_published_figures() {
        let stock = parse_trip_list(include_str!("../../../../referee/trips.tsv")).unwrap();
        let figures = Figures::of(&compare(&stock, &stock));
        assert_eq!((figures.maps, figures.trips, figures.died, figures.timeout), (84, 2520, 57, 49));
        let percentages = [figures.arrived_of_all, figures.arrived_of_attempted];
        assert_eq!(percentages.map(|share| format!("{:.1}", share * 100.0)), ["92.1", "95.6"]);
    }
}

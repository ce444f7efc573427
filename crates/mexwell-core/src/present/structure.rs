//! A structure as a researcher reads it.

use itertools::Itertools;

use super::layout;
use super::report::{Detail, Report};
use crate::algebra::Structure;
use crate::rules::abridged;

/// A summary leaves out the lists that are longer than this.
const MOST_LISTED: usize = 64;
const LONGEST_PRESENTATION: usize = 1500;

impl Structure {
    /// The properties with their witnesses, the lattice, the kernel, the strategy, the classes and the elements.
    pub fn report(&self, detail: Detail) -> Report {
        let (mut report, is_full) = (Report::new(self.headline()), detail == Detail::Full);
        let fits = |count: usize| count <= MOST_LISTED || is_full;
        let wrapped = |text: &String| {
            (text.len() <= LONGEST_PRESENTATION || is_full)
                .then(|| layout::wrapped(text.split(", ").map(str::to_owned), ", "))
        };
        report.section("Presentation", "the presentation", wrapped(&self.presentation));
        if let Some(reduction) = &self.reduction {
            report.section("Its reduction", "the reduction", wrapped(reduction));
        }
        report.section(
            "Idempotents",
            "the idempotents",
            fits(self.lattice.len()).then(|| self.lattice_table()),
        );
        report.section(
            &format!("Kernel, with z = {}", self.kernel_identity),
            "the kernel",
            fits(self.kernel.len()).then(|| layout::wrapped(self.kernel.clone(), ", ")),
        );
        if let Some(strategy) = &self.strategy {
            let list = |label: String, words: &Vec<String>, sums: &Option<Vec<String>>| {
                let values = match words.len() {
                    0 => return String::new(),
                    count if fits(count) => {
                        format!("with one of these values:\n  {}", layout::wrapped(words.clone(), ", "))
                    }
                    count => format!("with one of {count} values.\n"),
                };
                let sums = sums.iter().flatten().map(|sum| format!("    {sum}\n")).join("");
                format!(
                    "  {label} {values}{}{sums}",
                    if sums.is_empty() {
                        ""
                    } else if self.is_of_parts {
                        "  These are the following. A part's kind is its Φ, and `mexwell strategy` with --misere draws the kinds:\n"
                    } else {
                        "  In heaps, these are the following, where any k stands for 0, 1, 2, …:\n"
                    }
                )
            };
            let target = strategy.target;
            let p = list(
                format!("Some sums are P although their Grundy value is not {target}: those"),
                &strategy.exceptional_p,
                &strategy.exceptional_p_sums,
            );
            let n = list(
                format!("Some sums are N although their Grundy value is {target}: those"),
                &strategy.exceptional_n,
                &strategy.exceptional_n_sums,
            );
            report.section(
                "Strategy",
                "",
                Some(format!("  {strategy}\n  Outside it, move to an element in P.\n{p}{n}")),
            );
        }
        let classes = || {
            layout::wrapped(
                self.divisibility_classes.iter().map(|class| format!("{{{}}}", class.join(","))),
                " ",
            )
        };
        report.section(
            "Mutual-divisibility classes",
            "the divisibility classes",
            fits(self.order).then(classes),
        );
        report.section("Elements", "the elements", fits(self.order).then(|| self.element_table()));
        report
    }

    fn headline(&self) -> String {
        let heaps = self.heaps.map_or(String::new(), |heaps| format!(", to heap {heaps}"));
        let subject = self.game.clone().map_or("a presented monoid".to_owned(), |game| {
            format!("the misère quotient of {}{heaps}", abridged(game))
        });
        let family = self.family.as_ref().map_or(String::new(), |family| format!(", family {family}"));
        let caveat = self.caveat.as_ref().map_or(String::new(), |caveat| format!("{caveat}\n"));
        let mut text = format!(
            "Algebra of {subject}\n{caveat}order {}, {} in P{family}; {} idempotents, {} divisibility classes, kernel of order {}; element periods {}\n",
            self.order,
            self.p_size,
            self.idempotents.len(),
            self.divisibility_classes.len(),
            self.kernel.len(),
            self.periods.iter().join(", "),
        );
        let properties = [
            ("reduced", self.reduced),
            ("regular", self.regular),
            ("normal", self.normal),
            ("faithful", self.faithful),
            ("normal_embedding", self.normal_embedding),
        ];
        for (name, holds) in properties {
            let answer = match (holds, self.witnesses.get(name)) {
                (None, _) => format!("needs a {}", if self.reduced.is_none() { "P-portion" } else { "game" }),
                (_, Some(witness)) => format!("no: {witness}"),
                _ => "yes".to_owned(),
            };
            text += &format!("{}: {answer}\n", name.replace('_', " "));
        }
        text
    }

    fn lattice_table(&self) -> String {
        let rows = self.lattice.iter().map(|idempotent| {
            let group = if idempotent.subgroup.is_empty() {
                "trivial".to_owned()
            } else {
                idempotent.subgroup.iter().map(|factor| format!("Z{factor}")).join(" × ")
            };
            vec![
                idempotent.word.clone(),
                group,
                idempotent.archimedean_size.to_string(),
                idempotent.covers.join(", "),
            ]
        });
        layout::headed_table(&["e", "maximal subgroup", "archimedean component", "covers"], rows)
    }

    fn element_table(&self) -> String {
        let rows = self.elements.iter().map(|x| {
            let (outcome, grundy) =
                (if x.in_p { "P" } else { "" }, x.grundy.map_or(String::new(), |value| value.to_string()));
            vec![
                x.word.clone(),
                outcome.to_owned(),
                x.index.to_string(),
                x.period.to_string(),
                x.idempotent.clone(),
                x.kernel_image.clone(),
                grundy,
            ]
        });
        layout::headed_table(
            &[
                "x",
                "",
                "index",
                "period",
                "idempotent",
                "zx",
                if self.faithful == Some(true) { "Grundy value" } else { "" },
            ],
            rows,
        )
    }
}

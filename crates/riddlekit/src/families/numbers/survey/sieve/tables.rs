//! The tables of all parts that are two or more cards short of a hand.

use smallvec::SmallVec;

use super::Plan;
use super::splits::{Side, Splits};
use super::steps;
use super::table::{Collector, Table};
use crate::Limit;
use crate::base::budget::Meter;
use crate::base::cpu::vectorised;
use crate::numbers::Rules;
use crate::numbers::survey::hands::{Cards, Ranks, Stock};

/// Up to this size, each last step of a part takes a single card, so that picking its operands
/// leaves few of them.
const MOST_PICKED: usize = 3;

pub struct Tables<'a> {
    stock: &'a Stock,
    pub ranks: Ranks,
    splits: Splits,
    /// By size less one, and rank.
    tables: Vec<Vec<Table>>,
}

impl<'a> Tables<'a> {
    pub fn new(plan: Plan, stock: &'a Stock, rules: Rules, meter: &Meter) -> Result<Self, Limit> {
        let (ranks, splits) = (Ranks::new(stock.0.len(), plan.size), Splits::new(plan.size));
        let mut all = Self { stock, ranks, splits, tables: Vec::new() };
        for size in 1..=plan.size - 2 {
            let parts: Vec<Cards> = stock.hands(size).collect();
            let built = meter.map("listing values", true, &parts, |part| {
                meter.check()?;
                let table = vectorised(
                    #[inline(always)]
                    || all.build(part, &plan, rules),
                );
                meter.claim(table.bytes()).map(|()| table)
            })?;
            let mut tables = Vec::new();
            tables.resize_with(all.ranks.count(size), Table::default);
            parts.iter().zip(built).for_each(|(part, table)| tables[all.ranks.of(part)] = table);
            all.tables.push(tables);
        }
        Ok(all)
    }

    /// The tables of both sides of each distinct split, the smaller side first.
    #[inline(always)]
    pub fn splits(&self, part: &[u32], least_side: usize) -> SmallVec<[(&Table, &Table); 32]> {
        let table = |side: Side| &self.tables[side.size - 1][side.rank];
        let mut splits = SmallVec::new();
        self.splits.each(
            part,
            &self.ranks,
            #[inline(always)]
            |few, many| {
                if few.size >= least_side {
                    splits.push((table(few), table(many)));
                }
            },
        );
        splits
    }

    #[inline(always)]
    fn build(&self, part: &[u32], plan: &Plan, rules: Rules) -> Table {
        let (splits, mut values) = (self.splits(part, 1), Collector::new(plan, part.len()));
        if let [card] = part {
            values.insert(self.stock.number(*card) as u64);
        }
        steps::each_value(rules, &splits, |value| values.insert(value));
        let mut table = values.into_table(steps::keeps_zero(rules));
        if (2..=MOST_PICKED).contains(&part.len()) {
            table.picked = Some(steps::pick_operands(rules.ops, table.all(), &splits));
        }
        table
    }
}

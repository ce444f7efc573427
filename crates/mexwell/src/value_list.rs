//! Lists Grundy values. Those of a long run are printed as they come, so that a stop leaves few to print.

use std::io::{self, Write};

use mexwell_core::sequence::{Nimber, Stage};

use crate::output;

/// A shorter list is printed at the end, where a fault can still keep it back.
const FEWEST_TO_PRINT_EARLY: u64 = 1 << 17;

#[derive(Clone, Copy)]
pub enum Layout {
    Values,
    Bfile,
    Csv,
    /// The start of a JSON object, which [`output::print_json_list`] ends.
    Json,
}

pub struct ValueList {
    layout: Layout,
    printed: u64,
    early_fault: Option<anyhow::Error>,
}

impl ValueList {
    pub fn new(layout: Layout) -> Self {
        Self { layout, printed: 0, early_fault: None }
    }

    /// Prints the values that are new, if there are enough of them, or they are about to be dropped.
    pub fn keep_up(&mut self, stage: &Stage) {
        if (stage.is_dropping() || stage.count() - self.printed >= FEWEST_TO_PRINT_EARLY)
            && self.early_fault.is_none()
        {
            self.early_fault = output::stream(|out| self.write(stage.values_from(self.printed), out)).err();
            self.printed = stage.count();
        }
    }

    /// How many values [`ValueList::keep_up`] has printed.
    pub fn printed(&mut self) -> anyhow::Result<u64> {
        self.early_fault.take().map_or(Ok(self.printed), Err)
    }

    /// Prints the values after those.
    pub fn finish(&self, rest: impl Iterator<Item = Nimber>) -> anyhow::Result<()> {
        output::stream_lines(|out| self.write(rest, out))
    }

    fn write(&self, values: impl Iterator<Item = Nimber>, out: &mut dyn Write) -> io::Result<()> {
        let mut text = String::from(match self.layout {
            Layout::Csv if self.printed == 0 => "heap,value\n",
            Layout::Json if self.printed == 0 => "{\"values\":[",
            _ => "",
        });
        let mut digits = itoa::Buffer::new();
        for (heap, value) in (self.printed..).zip(values) {
            match self.layout {
                Layout::Values => {}
                Layout::Bfile => text.extend([digits.format(heap), " "]),
                Layout::Csv => text.extend([digits.format(heap), ","]),
                Layout::Json => text.extend((heap > 0).then_some(',')),
            }
            text += digits.format(value.0);
            text.extend((!matches!(self.layout, Layout::Json)).then_some('\n'));
            if text.len() >= 1 << 16 {
                out.write_all(text.as_bytes())?;
                text.clear();
            }
        }
        out.write_all(text.as_bytes())
    }
}

//! Writing the parts that the macros describe: scripts, signals and derived structs.
//!
//! A script is its outline, its state, and then:
//!
//! | State | Followed by |
//! |---|---|
//! | 0, ended | its result |
//! | 1, cancelled | nothing |
//! | 2 + the number of its line | that line's text, any debts from a load, its variables, those that it changed, and its task; then for each background task in scope, its number, and its variables and task unless it has been stopped |
//!
//! A signal is its outline, and then the number and the state of each site that has any. A struct is
//! its name, and each field under its own.

use alloc::format;

use super::Writer;
use crate::kernel::debts::Debts;
use crate::kernel::description::Description;
use crate::save::encoding::Tag;
use crate::save::erased::{EachSite, Record, Struct};
use crate::save::outline::{Effects, Outline};
use crate::save::script::{AT_LINE, CANCELLED, ENDED, RecordScript, State};
use crate::save::{SaveError, Visited};

impl Writer {
    fn outlined(
        &mut self,
        tag: Tag,
        description: &'static Description,
        effects: &dyn Effects,
        write: impl FnOnce(&mut Self) -> Visited,
    ) -> Visited {
        if self.fingerprint.is_some() {
            return Ok(());
        }
        if self.output.for_checksum {
            self.output.tag(tag);
        } else {
            let address = (&raw const *description).addr();
            let encode = || Outline::of(description, effects).encode(tag == Tag::Signal);
            self.output.outlined(tag, address, encode);
        }
        let Description { name, file, line, .. } = description;
        write(self).map_err(|error| self.place(error, name, file, *line))?;
        self.output.tag(Tag::End);
        Ok(())
    }

    pub(crate) fn script(
        &mut self,
        description: &'static Description,
        script: &dyn RecordScript,
    ) -> Visited {
        self.outlined(Tag::Script, description, script, |writer| match script.state() {
            State::Waiting(line) => writer.waiting(description, line, script),
            State::Ended => {
                writer.write_number(ENDED);
                script.record_state(writer)
            }
            State::Cancelled => {
                writer.write_number(CANCELLED);
                Ok(())
            }
            State::Panicked => Err(SaveError::Unsupported("a script has panicked".into())),
        })
    }

    fn waiting(
        &mut self,
        description: &'static Description,
        number: usize,
        script: &dyn RecordScript,
    ) -> Visited {
        let line = &description.lines[number];
        self.write_number(AT_LINE + number);
        self.label(Tag::UnitVariant, line.text);
        if let Some(survey) = &mut self.survey {
            survey.places.push((description, number));
        }
        if let Some(debts) = script.debts() {
            self.debts(debts);
        }
        let Description { name, file, .. } = description;
        script.record_state(self).map_err(|error| self.place(error, name, file, line.line))?;
        for (number, background_line) in description.backgrounds_at(line) {
            self.write_number(number);
            if let Some(background) = script.background(number) {
                background.record(background_line, self)?;
            }
        }
        Ok(())
    }

    /// Events cannot be saved, so this records the old save that they were worked out from.
    fn debts(&mut self, debts: &Debts) {
        if let Some(survey) = &mut self.survey {
            survey.has_debts = true;
        }
        if !self.output.for_checksum {
            self.write_bytes(&debts.source);
        }
        for _ in &debts.events {
            self.mark(Tag::Owed, 0);
        }
    }

    pub(crate) fn signal(
        &mut self,
        description: &'static Description,
        sites: &dyn EachSite,
    ) -> Visited {
        self.outlined(Tag::Signal, description, &(), |writer| {
            let mut number = 0;
            sites.record_each(&mut |site| {
                let nesting = writer.nesting.with_parts(description.lines[number].parts);
                writer.nested(nesting, |writer| writer.site(number, site))?;
                number += 1;
                Ok(())
            })
        })
    }

    /// Records a site, unless it has no state.
    fn site(&mut self, number: usize, site: &dyn Record) -> Visited {
        let before = self.output.items.len();
        self.write_number(number);
        let if_empty = self.output.items.len() + [Tag::Group, Tag::End].len();
        self.grouped(|writer| site.record(writer))?;
        if self.output.items.len() == if_empty {
            self.output.items.truncate(before);
        }
        Ok(())
    }

    /// Records a struct that derives `Save`.
    pub fn fields(&mut self, layout: &Struct, fields: &[&dyn Record]) -> Visited {
        self.node(layout.name, |writer| {
            for (member, field) in layout.members.iter().zip(fields) {
                writer
                    .keyed(member.key, |writer| writer.grouped(|writer| field.record(writer)))
                    .map_err(|error| {
                        writer.place(
                            error,
                            &format!("{}.{}", layout.name, member.key),
                            layout.file,
                            member.line,
                        )
                    })?;
            }
            Ok(())
        })
    }
}

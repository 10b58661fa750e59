//! A script's variables, each saved under its name.

use alloc::format;
use alloc::string::String;
use core::ops::RangeInclusive;
use core::slice::Iter;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::__private::{Early, Variable};
use crate::save::{Fields, Input, SERDE_REMEDY, Visited};
use crate::{Archive, ChangeKind, SaveData, SaveError};

/// The descriptions of the variables that are still to come.
pub type Variables = Iter<'static, Variable>;

/// A variable, or a tuple of them.
pub trait Seed: Sized {
    fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited;
    fn read<'a>(
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Result<Self, SaveError>;
}

pub(super) fn next(variables: &mut Variables) -> &'static Variable {
    variables.next().expect("each variable of a seed is described")
}

/// What a message calls the variable that is saved under `key`.
pub(super) fn in_words(key: &str) -> String {
    match key.split('^').next().unwrap_or(key) {
        "for" => "the position of a `for` loop".into(),
        name if name.starts_with('(') => "a value in the middle of an expression".into(),
        name => format!("the variable `{name}`"),
    }
}

/// The saved item of `variable`, under its present name or an earlier one.
#[inline]
pub(super) fn find<'a>(variable: &Variable, saved: &mut Fields<'a>) -> Option<Input<'a>> {
    saved.take(variable.key).or_else(|| variable.was.iter().find_map(|key| saved.take(key)))
}

/// Whether `key` is a variable's plain name.
pub(super) fn is_name(key: &str) -> bool {
    key != "for" && !key.contains(['^', '(', '\''])
}

/// The saved name that a renamed variable may have had: the only one that none of the `rest` asks for.
fn spare_name<'a>(saved: &Fields<'a>, rest: &Variables) -> Option<&'a str> {
    let is_wanted =
        |key: &&str| rest.clone().any(|other| other.key == *key || other.was.contains(key));
    let mut spare = saved.left().filter(|key| is_name(key) && !is_wanted(key));
    spare.next().filter(|_| spare.next().is_none())
}

/// The error for a variable that is not in the save, or that is there with the `misfit` of another type.
#[cold]
pub(super) fn lost(
    variable: &Variable,
    misfit: Option<String>,
    old_name: Option<&str>,
    archive: &mut Archive<'_>,
) -> SaveError {
    let name = in_words(variable.key);
    let is_named = name.contains('`') && !variable.key.starts_with("for");
    let (cause, remedy) = match (misfit, is_named) {
        (None, true) => (
            format!("{name} is not in the save"),
            &*format!(
                "if it was renamed, mark its `let` `#[save(was = {:?})]`; if it is new, or was not \
                 used after this await, give old saves a value with `#[save(default = ..)]`",
                old_name.unwrap_or("old_name")
            ),
        ),
        (Some(misfit), true) => (
            format!("{name} has another type: {misfit}"),
            &*format!(
                "{SERDE_REMEDY}; otherwise give old saves a value with `#[save(default = ..)]`, or mark \
                 the await where they go on `#[save(fallback)]`"
            ),
        ),
        (_, false) => (
            format!("{name} is not in the save"),
            "mark the await where such saves go on `#[save(fallback)]`",
        ),
    };
    archive.reader().at_line(variable.line);
    archive.reader().lost(cause, remedy.into())
}

/// The saved value of `variable`, or else how it differs, if it is there at all.
pub(super) fn try_read<'a, T: SaveData>(
    variable: &Variable,
    saved: &mut Fields<'a>,
    archive: &mut Archive<'a>,
) -> Result<Result<T, Option<String>>, SaveError> {
    let Some(mut item) = find(variable, saved) else { return Ok(Err(None)) };
    Ok(archive.reader().value_in(&mut item)?.map_err(Some))
}

fn read<'a, T: SaveData>(
    variables: &mut Variables,
    saved: &mut Fields<'a>,
    archive: &mut Archive<'a>,
) -> Result<T, SaveError> {
    let variable = next(variables);
    let value = try_read(variable, saved, archive)?;
    value.map_err(|misfit| lost(variable, misfit, spare_name(saved, variables), archive))
}

fn record<T: SaveData>(value: &T, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited {
    archive.keyed(next(variables).key, |archive| archive.write(value))
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Plain<T>(T);

impl<T> Plain<T> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self(value)
    }

    #[inline]
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T: SaveData> Seed for Plain<T> {
    fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited {
        refuse_unseen_range(variables.as_slice().first(), core::any::type_name::<T>())?;
        record(&self.0, variables, archive)
    }

    fn read<'a>(
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Result<Self, SaveError> {
        read(variables, saved, archive).map(Self)
    }
}

/// Serde leaves out whether an `a..=b` has given its last item. [`Inclusive`] mends that only where
/// the macro can see the range.
fn refuse_unseen_range(variable: Option<&Variable>, type_name: &str) -> Visited {
    match variable {
        Some(Variable { key, mutable: true, .. })
            if type_name.starts_with("core::ops::range::RangeInclusive<") =>
        {
            Err(SaveError::Unsupported(format!(
                "`{key}` is a `mut` inclusive range, whose end a save cannot see; declare it as \
                 `let mut {key} = a..=b`, or use `a..b`"
            )))
        }
        _ => Ok(()),
    }
}

/// A variable with a `#[save(default = ..)]`. It is `None` only while a load builds the point.
#[derive(Clone)]
pub struct Defaulted<T>(Option<T>);

impl<T> Defaulted<T> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self(Some(value))
    }

    #[inline]
    pub fn or_else(self, default: impl FnOnce() -> T) -> T {
        self.0.unwrap_or_else(default)
    }
}

impl<T: Serialize> Serialize for Defaulted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0
            .as_ref()
            .ok_or_else(|| serde::ser::Error::custom("it has no value"))?
            .serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Defaulted<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

impl<T: SaveData> Seed for Defaulted<T> {
    fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited {
        // A cursor keeps its sources as it read them, and so may still have none.
        match &self.0 {
            Some(value) => record(value, variables, archive),
            None => Ok(_ = next(variables)),
        }
    }

    fn read<'a>(
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Result<Self, SaveError> {
        let variable = next(variables);
        let value = try_read(variable, saved, archive)?;
        if let Err(misfit) = &value
            && archive.reader().patching
        {
            let why = misfit.as_deref().unwrap_or("it is not in the save");
            archive.reader().change(ChangeKind::Filled, || {
                format!("{} gets its default: {why}", in_words(variable.key))
            })?;
        } else if let Err(Some(_)) = value {
            return Err(SaveError::OtherProgram);
        }
        Ok(Self(value.ok()))
    }
}

/// A `mut` variable that is declared as `a..=b`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Inclusive<T> {
    range: RangeInclusive<T>,
    /// A load found that it has given its last item.
    #[serde(skip)]
    spent: bool,
}

impl<T> Inclusive<T> {
    #[inline]
    pub fn new(range: RangeInclusive<T>) -> Self {
        Self { range, spent: false }
    }

    /// Makes the type known where `restore` is looked up.
    #[inline]
    pub fn of_type(_: crate::__private::TypeOf<RangeInclusive<T>>, this: Self) -> Self {
        this
    }
}

impl<T> Inclusive<T>
where
    RangeInclusive<T>: Iterator,
{
    #[inline]
    pub fn restore(mut self) -> RangeInclusive<T> {
        if self.spent {
            self.range.next();
        }
        self.range
    }
}

pub trait NeverSpent<T> {
    fn restore(self) -> RangeInclusive<T>;
}

impl<T> NeverSpent<T> for Inclusive<T> {
    #[inline]
    fn restore(self) -> RangeInclusive<T> {
        self.range
    }
}

impl<T: SaveData + PartialOrd> Seed for Inclusive<T> {
    fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited {
        let spent = self.spent || (self.range.is_empty() && self.range.start() == self.range.end());
        record(&(self.range.clone(), spent), variables, archive)
    }

    fn read<'a>(
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Result<Self, SaveError> {
        read(variables, saved, archive).map(|(range, spent)| Self { range, spent })
    }
}

impl<T: SaveData> Seed for Early<T> {
    fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited {
        record(&self.0, variables, archive)
    }

    fn read<'a>(
        variables: &mut Variables,
        saved: &mut Fields<'a>,
        archive: &mut Archive<'a>,
    ) -> Result<Self, SaveError> {
        read(variables, saved, archive).map(Self)
    }
}

/// Calls `$implement` with the type parameters of each tuple, from the longest to `()`.
macro_rules! with_tuples {
    ($implement:ident) => {
        with_tuples!($implement: A B C D E F G H I J K L M N O P);
    };
    ($implement:ident:) => {
        $implement!();
    };
    ($implement:ident: $first:ident $($rest:ident)*) => {
        $implement!($first $($rest)*);
        with_tuples!($implement: $($rest)*);
    };
}
pub(super) use with_tuples;

macro_rules! seed_tuple {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<$($part: Seed),*> Seed for ($($part,)*) {
            fn record(&self, variables: &mut Variables, archive: &mut Archive<'_>) -> Visited {
                let ($($part,)*) = self;
                $($part.record(variables, archive)?;)*
                Ok(())
            }

            fn read<'a>(variables: &mut Variables, saved: &mut Fields<'a>, archive: &mut Archive<'a>) -> Result<Self, SaveError> {
                Ok(($($part::read(variables, saved, archive)?,)*))
            }
        }
    };
}

with_tuples!(seed_tuple);

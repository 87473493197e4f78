//! Numbers packed so that they deflate well: one column for each coordinate, as varints.

use crate::ReadError;

/// Whole multiples of this fraction of a metre pack as integers. It covers micrometres and 1/128.
const UNITS_PER_METRE: f64 = 1e7;
pub(crate) const MALFORMED: ReadError = ReadError::LinkDamaged("its contents are not a level");

/// How a column's integers are stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coding {
    Plain,
    /// As differences, for positions, where neighbours in the list tend to be near each other.
    Deltas,
}

#[derive(Default)]
pub(crate) struct Packer(pub(crate) Vec<u8>);

impl Packer {
    pub(crate) fn count(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len() as u64);
        self.0.extend(bytes);
    }

    pub(crate) fn float(&mut self, value: f64) {
        self.0.extend(value.to_le_bytes());
    }

    pub(crate) fn integers(&mut self, values: impl Iterator<Item = i64>, coding: Coding) {
        let mut previous = 0;
        for value in values {
            let stored = value - previous;
            self.count(((stored << 1) ^ (stored >> 63)) as u64);
            previous = if coding == Coding::Deltas { value } else { 0 };
        }
    }

    /// The column's common step, its values in steps, and then exactly those that fit no step.
    pub(crate) fn lengths(&mut self, values: &[f64], coding: Coding) {
        let units = |value: f64| Some((value * UNITS_PER_METRE).round() as i64).filter(|units| metres(*units) == value);
        let step = values.iter().filter_map(|value| units(*value)).fold(0, |step, units| gcd(step, units.abs())).max(1);
        self.count(step as u64);
        self.integers(values.iter().map(|value| units(*value).unwrap_or(0) / step), coding);

        let odd: Vec<_> = values.iter().enumerate().filter(|(_, value)| units(**value).is_none()).collect();
        self.count(odd.len() as u64);
        self.integers(odd.iter().map(|(index, _)| *index as i64), Coding::Deltas);
        odd.iter().for_each(|(_, value)| self.float(**value));
    }
}

fn metres(units: i64) -> f64 {
    units as f64 / UNITS_PER_METRE
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(crate) struct Unpacker<'a>(pub(crate) &'a [u8]);

impl<'a> Unpacker<'a> {
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8], ReadError> {
        self.0.split_off(..length).ok_or(MALFORMED)
    }

    pub(crate) fn count(&mut self) -> Result<u64, ReadError> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.take(1)?[0];
            value |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(MALFORMED)
    }

    /// The length of a list that follows. Each item takes a byte at least, which bounds it.
    pub(crate) fn length(&mut self) -> Result<usize, ReadError> {
        usize::try_from(self.count()?).ok().filter(|length| *length <= self.0.len()).ok_or(MALFORMED)
    }

    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], ReadError> {
        let length = self.length()?;
        self.take(length)
    }

    pub(crate) fn text(&mut self) -> Result<&'a str, ReadError> {
        str::from_utf8(self.bytes()?).map_err(|_| MALFORMED)
    }

    pub(crate) fn float(&mut self) -> Result<f64, ReadError> {
        self.take(8)?.try_into().map(f64::from_le_bytes).map_err(|_| MALFORMED)
    }

    pub(crate) fn integers(&mut self, length: usize, coding: Coding) -> Result<Vec<i64>, ReadError> {
        let mut previous = 0_i64;
        let mut next = || {
            let stored = self.count()?;
            let value = previous.checked_add((stored >> 1) as i64 ^ -((stored & 1) as i64)).ok_or(MALFORMED)?;
            previous = if coding == Coding::Deltas { value } else { 0 };
            Ok(value)
        };
        (0..length).map(|_| next()).collect()
    }

    pub(crate) fn lengths(&mut self, length: usize, coding: Coding) -> Result<Vec<f64>, ReadError> {
        let step = i64::try_from(self.count()?).map_err(|_| MALFORMED)?;
        let mut values: Vec<_> =
            self.integers(length, coding)?.into_iter().map(|it| metres(it.saturating_mul(step))).collect();
        let odd_count = self.length()?;
        if odd_count > length {
            return Err(MALFORMED);
        }
        for index in self.integers(odd_count, Coding::Deltas)? {
            *usize::try_from(index).ok().and_then(|index| values.get_mut(index)).ok_or(MALFORMED)? = self.float()?;
        }
        Ok(values)
    }
}

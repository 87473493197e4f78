/// The type of a hidden field that lets a later release add to a record. Programs write such a record with `..`,
/// which `#[non_exhaustive]` would forbid. The file's records name the field, so that they cannot miss a new one.
///
/// ```
/// let _ = blockyard_level::Group { tier: None, ..Default::default() };
/// ```
///
/// ```compile_fail
/// let _ = blockyard_level::Group { tier: None };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct More;

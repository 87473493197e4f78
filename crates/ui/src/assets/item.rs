use blockyard_editor::OwnAsset;
use blockyard_level::MaterialId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Material(MaterialId),
    Own(OwnAsset),
    /// By its place among the level's.
    Class(usize),
    /// By its place in the prefab library.
    InLibrary(usize),
}

use blockyard_level::Area;

use crate::record::sparse::bare_record;

bare_record!(
    /// Makes the solid a named place, which is neither drawn nor in the way.
    AreaRecord for Area
);

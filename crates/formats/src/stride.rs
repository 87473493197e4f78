/// Vertices, triangles or lines that a task handles between pauses.
pub(crate) const STRIDE: usize = 8192;

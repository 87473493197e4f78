//! The vertices, edges and faces of a poly, by the ids that outlast edits and by their places in one version of it.

use blockyard_level::Poly;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ElementKind {
    #[default]
    Vertex,
    Edge,
    Face,
}

impl ElementKind {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        ["vertex", "edge", "face"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["vertices", "edges", "faces"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    Vertex(u32),
    /// By its ends, the lower id first.
    Edge(u32, u32),
    Face(u32),
}

impl Element {
    pub(super) fn edge(one: u32, other: u32) -> Self {
        Self::Edge(one.min(other), one.max(other))
    }

    pub fn at(poly: &Poly, kind: ElementKind, place: usize) -> Self {
        match kind {
            ElementKind::Vertex => Self::Vertex(poly.ids().vertices[place]),
            ElementKind::Edge => {
                let [from, to] = poly.faces().ends(place).map(|end| poly.ids().vertices[end]);
                Self::edge(from, to)
            }
            ElementKind::Face => Self::Face(poly.ids().faces[place]),
        }
    }

    pub fn kind(self) -> ElementKind {
        match self {
            Self::Vertex(_) => ElementKind::Vertex,
            Self::Edge(..) => ElementKind::Edge,
            Self::Face(_) => ElementKind::Face,
        }
    }

    /// `None` if the poly no longer has it.
    pub fn place_in(self, poly: &Poly) -> Option<usize> {
        let vertex = |id| poly.ids().vertices.binary_search(&id).ok();
        match self {
            Self::Vertex(id) => vertex(id),
            Self::Edge(from, to) => Some(poly.faces().edge(poly.faces().between(vertex(from)?, vertex(to)?)?)),
            Self::Face(id) => poly.ids().faces.binary_search(&id).ok(),
        }
    }
}

/// Elements of one kind by their places, in order. That of an edge is the corner which stands for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picked {
    pub kind: ElementKind,
    pub places: Vec<usize>,
}

impl Picked {
    pub fn new(kind: ElementKind, places: impl IntoIterator<Item = usize>) -> Self {
        let mut places = Vec::from_iter(places);
        places.sort_unstable();
        places.dedup();
        Self { kind, places }
    }

    pub fn all(poly: &Poly, kind: ElementKind) -> Self {
        match kind {
            ElementKind::Vertex => Self::new(kind, 0..poly.vertices().len()),
            ElementKind::Edge => Self::new(kind, poly.faces().edges()),
            ElementKind::Face => Self::new(kind, 0..poly.faces().count()),
        }
    }

    pub fn contains(&self, place: usize) -> bool {
        self.places.binary_search(&place).is_ok()
    }

    pub fn elements(&self, poly: &Poly) -> Vec<Element> {
        self.places.iter().map(|place| Element::at(poly, self.kind, *place)).collect()
    }

    /// Those of the one at a place.
    pub fn vertices_at(poly: &Poly, kind: ElementKind, place: usize) -> impl Iterator<Item = usize> {
        let (faces, mut ends) = (poly.faces(), [None; 2]);
        match kind {
            ElementKind::Vertex => ends[0] = Some(place),
            ElementKind::Edge => ends = faces.ends(place).map(Some),
            ElementKind::Face => {}
        }
        let outline = if kind == ElementKind::Face { faces.of(place) } else { &[] };
        ends.into_iter().flatten().chain(outline.iter().copied())
    }

    pub fn vertices(&self, poly: &Poly) -> Vec<usize> {
        Self::new(ElementKind::Vertex, self.places.iter().flat_map(|it| Self::vertices_at(poly, self.kind, *it))).places
    }

    /// What these are made of, or else what they make up in full.
    pub fn as_kind(&self, poly: &Poly, kind: ElementKind) -> Self {
        let faces = poly.faces();
        let edges_of = |face: usize| faces.corners(face).map(|corner| faces.edge(corner));
        let all = || Self::all(poly, kind).places.into_iter();
        match (self.kind, kind) {
            _ if self.kind == kind => self.clone(),
            (_, ElementKind::Vertex) => Self::new(kind, self.vertices(poly)),
            (ElementKind::Face, _) => Self::new(kind, self.places.iter().flat_map(|face| edges_of(*face))),
            (ElementKind::Edge, _) => Self::new(kind, all().filter(|face| edges_of(*face).all(|it| self.contains(it)))),
            _ => {
                Self::new(kind, all().filter(|place| Self::vertices_at(poly, kind, *place).all(|it| self.contains(it))))
            }
        }
    }
}

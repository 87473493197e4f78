//! The plain stretches that a sweep is made of. Its box is known from them, without a mesh.

use glam::{DVec2, DVec3, Vec3Swizzles as _};

use super::line::Station;
use crate::outline::near_pairs;

/// A corner that turns further than this is blunt, because its mitre would be a spike.
const SHARPEST_MITRE: f64 = 2.4;
/// Joining the pieces takes time for each.
pub(super) const MOST_MEETINGS: usize = 2000;
const STEP_HEIGHT: f64 = 0.25;
const MOST_STEPS: usize = 256;
/// No player gets between two.
const POST_SPACING: f64 = 0.5;
const MOST_POSTS: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    #[default]
    Wall,
    Floor,
    Corridor,
    Railing,
    Pipe,
    Stairs,
}

impl Profile {
    pub const ALL: [Self; 6] = [Self::Wall, Self::Floor, Self::Corridor, Self::Railing, Self::Pipe, Self::Stairs];
    pub(super) const OPTIONS: &[(&str, &str)] = &[
        ("wall", "Wall"),
        ("floor", "Floor"),
        ("corridor", "Corridor"),
        ("railing", "Railing"),
        ("pipe", "Pipe"),
        ("stairs", "Stairs"),
    ];

    pub fn label(self) -> &'static str {
        Self::OPTIONS[self as usize].1
    }

    /// The width and the height.
    pub fn usual_size(self) -> [f64; 2] {
        [[0.25, 3.0], [2.0, 0.25], [3.0, 3.5], [0.06, 1.1], [0.5, 0.5], [1.5, 0.5]][self as usize]
    }

    /// Of a corridor of this size.
    pub fn shell(width: f64, height: f64) -> f64 {
        (width.min(height) / 4.0).min(0.25)
    }

    pub(super) fn most_extra_pieces(self, length: f64) -> usize {
        match self {
            Self::Railing => ((length / POST_SPACING) as usize + 2).min(MOST_POSTS),
            Self::Stairs => 2 * MOST_STEPS,
            _ => 0,
        }
    }
}

/// A cut across a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// The middle of its base.
    pub at: DVec3,
    /// From there to its right edge.
    pub across: DVec2,
    /// Of the path, from here to the next ring.
    pub segment: usize,
}

impl Ring {
    /// It is square to the path, except near a corner, where it fans toward the mitre.
    fn toward(self, other: Self, share: f64) -> Self {
        let (along, length) = (other.at - self.at).xz().normalize_and_length();
        let (mut across, skews) = (self.across.lerp(other.across, share), [self, other].map(|it| it.across.dot(along)));
        if 2.0 * (skews[0].abs() + skews[1].abs()) < length {
            let left_of = |skew: f64, share: f64| (skew.abs() - share * length / 2.0).max(0.0).copysign(skew);
            across += along * (left_of(skews[0], share) + left_of(skews[1], 1.0 - share) - across.dot(along));
        }
        Self { at: self.at.lerp(other.at, share), across, ..self }
    }
}

/// It does not run into itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub rings: Vec<Ring>,
    pub height: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pieces {
    /// These overlap, and are one solid together.
    pub joined: Vec<Piece>,
    /// What is taken out of those.
    pub hollow: Vec<Piece>,
    /// These touch nothing.
    pub apart: Vec<Piece>,
}

impl Pieces {
    pub(super) fn along(line: &[Station], profile: Profile, width: f64, height: f64) -> Self {
        let plain = |width, lift, height, overshoot| {
            runs(line, width, height, overshoot).into_iter().map(move |it| lifted(it, lift)).collect()
        };
        match profile {
            Profile::Wall | Profile::Floor => Self { joined: plain(width, 0.0, height, 0.0), ..Self::default() },
            Profile::Pipe => Self { joined: plain(width, 0.0, width, 0.0), ..Self::default() },
            Profile::Corridor => {
                let shell = Profile::shell(width, height);
                let hollow = plain(width - 2.0 * shell, shell, height - 2.0 * shell, 0.01);
                Self { joined: plain(width, 0.0, height, 0.0), hollow, ..Self::default() }
            }
            Profile::Railing => {
                let rail = width.min(height / 2.0);
                Self {
                    joined: plain(width, height - rail, rail, 0.0),
                    apart: posts(line, width, height - rail),
                    ..Self::default()
                }
            }
            Profile::Stairs => Self { joined: treads(runs(line, width, height, 0.0)), ..Self::default() },
        }
    }

    pub(super) fn bounds(&self) -> [DVec3; 2] {
        let rings =
            self.joined.iter().chain(&self.apart).flat_map(|piece| piece.rings.iter().map(|ring| (ring, piece.height)));
        rings.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], (ring, height)| {
            let reach = DVec3::new(ring.across.x, 0.0, ring.across.y).abs();
            [low.min(ring.at - reach), high.max(ring.at + reach + DVec3::Y * height)]
        })
    }
}

fn lifted(mut piece: Piece, lift: f64) -> Piece {
    piece.rings.iter_mut().for_each(|ring| ring.at.y += lift);
    piece
}

/// The pairs of a line's spans that run into each other, other than round a corner.
pub(super) fn meetings(line: &[Station], width: f64, height: f64) -> impl Iterator<Item = [usize; 2]> {
    let flat = Vec::from_iter(line.windows(2).map(|pair| [pair[0].at.xz(), pair[1].at.xz()]));
    let along = Vec::from_iter(
        flat.iter().scan(0.0, |sum, [from, to]| Some(std::mem::replace(sum, *sum + from.distance(*to)))),
    );
    let heights =
        |span: usize| [line[span].at.y.min(line[span + 1].at.y), line[span].at.y.max(line[span + 1].at.y) + height];
    let may_meet = |a: usize, b: usize| {
        along[b] - along[a + 1] > 1.5 * width && heights(a)[0] < heights(b)[1] && heights(b)[0] < heights(a)[1]
    };
    Vec::from_iter(near_pairs(&flat, width - 1e-9, may_meet).take(MOST_MEETINGS + 1)).into_iter()
}

/// One piece where every corner can be mitred. Elsewhere it is broken, and each side runs on to fill the corner.
fn runs(line: &[Station], width: f64, height: f64, overshoot: f64) -> Vec<Piece> {
    let flat = Vec::from_iter(line.windows(2).map(|pair| [pair[0].at.xz(), pair[1].at.xz()]));
    let (count, half) = (flat.len(), width / 2.0);
    let spans = Vec::from_iter(flat.iter().map(|[from, to]| (to - from).normalize_and_length()));
    let is_loop = count > 2 && line[0].at.distance(line[count].at) < 1e-4;
    let turn_at = |corner: usize| spans[(corner + count - 1) % count].0.angle_to(spans[corner % count].0).abs();
    let setback = |corner: usize| {
        if (corner == 0 || corner == count) && !is_loop { 0.0 } else { half * (turn_at(corner) / 2.0).tan() }
    };
    let mut is_broken = Vec::from_iter((0..=count).map(|corner| {
        let fits =
            |span: usize| setback(span).min(width * 2.0) + setback(span + 1).min(width * 2.0) < spans[span].1 - 1e-6;
        corner == 0 || corner == count || turn_at(corner) > SHARPEST_MITRE || !fits(corner - 1) || !fits(corner)
    }));
    meetings(line, width, height).for_each(|[_, later]| is_broken[later] = true);

    let end = |corner: usize, span: usize, way: f64| {
        let past = if (corner == 0 || corner == count) && !is_loop { overshoot } else { setback(corner).min(half) };
        let ahead = spans[span].0 * past * way;
        Ring {
            at: line[corner].at + DVec3::new(ahead.x, 0.0, ahead.y),
            across: spans[span].0.perp() * half,
            segment: line[span].segment,
        }
    };
    let mut pieces = Vec::<Piece>::new();
    for span in 0..count {
        if is_broken[span] {
            pieces.push(Piece { rings: vec![end(span, span, -1.0)], height });
        }
        let ring = if is_broken[span + 1] {
            end(span + 1, span, 1.0)
        } else {
            let [one, other] = [spans[span].0, spans[span + 1].0];
            Ring {
                at: line[span + 1].at,
                across: (one + other).perp() * half / (1.0 + one.dot(other)),
                segment: line[span + 1].segment,
            }
        };
        pieces.last_mut().into_iter().for_each(|piece| piece.rings.push(ring));
    }
    pieces
}

/// Level pieces, whose tops are the path's heights rounded up to a step.
fn treads(runs: Vec<Piece>) -> Vec<Piece> {
    let heights = || runs.iter().flat_map(|run| &run.rings).map(|ring| ring.at.y);
    let (low, high) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
    let step = ((high - low) / ((high - low) / STEP_HEIGHT - 1e-6).ceil().clamp(1.0, MOST_STEPS as f64)).max(1e-6);
    let mut treads = Vec::<Piece>::new();
    for run in &runs {
        let mut last_top = None;
        for pair in run.rings.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|ring| (ring.at.y - low) / step);
            let risers = ((from.min(to) + 1e-4).ceil() as usize..=(from.max(to) - 1e-4).max(0.0) as usize)
                .filter(|it| *it > 0 && treads.len() < 2 * MOST_STEPS);
            let mut shares = Vec::from_iter(risers.map(|riser| (riser as f64 - from) / (to - from)).chain([0.0, 1.0]));
            shares.sort_by(f64::total_cmp);
            for ends in shares.windows(2) {
                let top = low + (from + (to - from) * ends[0].midpoint(ends[1]) - 1e-6).ceil() * step;
                let height = run.height.max(step * 1.2);
                let [first, second] = [ends[0], ends[1]]
                    .map(|share| pair[0].toward(pair[1], share))
                    .map(|ring| Ring { at: ring.at.with_y(top - height), ..ring });
                match treads.last_mut().filter(|_| last_top == Some(top)) {
                    Some(tread) => tread.rings.push(second),
                    None => treads.push(Piece { rings: vec![first, second], height }),
                }
                last_top = Some(top);
            }
        }
    }
    treads
}

/// Each ends a hair under the rail, so that no boolean is needed.
fn posts(line: &[Station], width: f64, height: f64) -> Vec<Piece> {
    let lengths = Vec::from_iter(line.windows(2).map(|pair| pair[0].at.xz().distance(pair[1].at.xz())));
    let (whole, side) = (lengths.iter().sum::<f64>(), width * 0.7);
    let count = ((whole / POST_SPACING.max(3.0 * width)).ceil() as usize).clamp(1, MOST_POSTS - 1);
    let (mut span, mut passed) = (0, 0.0);
    let post = |index: usize| {
        let along = width / 2.0 + (whole - width) * index as f64 / count as f64;
        while span + 1 < lengths.len() && passed + lengths[span] < along {
            (passed, span) = (passed + lengths[span], span + 1);
        }
        let [from, to] = [line[span].at, line[span + 1].at];
        let ring = |past: f64| Ring {
            at: from.lerp(to, (along + past - passed) / lengths[span]),
            across: (to - from).xz().perp() / lengths[span] * side / 2.0,
            segment: line[span].segment,
        };
        Piece { rings: vec![ring(-side / 2.0), ring(side / 2.0)], height: height * 0.9995 }
    };
    (0..=count).filter(|_| whole > 3.0 * width).map(post).collect()
}

use std::cell::RefCell;
use std::rc::Rc;

use blockyard_level::EntityId;

/// Each entity with one that it targets, as of a level and its revision.
#[derive(Default)]
pub(crate) struct TargetLines(pub(super) RefCell<([u64; 2], Rc<[Ends]>)>);

type Ends = [EntityId; 2];

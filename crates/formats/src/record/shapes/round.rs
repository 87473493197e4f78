use blockyard_level::{Cone, Dome, Outcome, Sphere, Tube};

use crate::record::shapes::record::{ShapeRecord, shape_record};
use crate::record::usual::unless;

macro_rules! round_record {
    ($record:ident for $shape:ident, $expecting:literal $(, $more:ident)?) => {
        shape_record!(
            /// It is turned about Y.
            $record, $expecting, {
            /// From 3 to 128, and 16 if it is left out.
            #[serde(skip_serializing_if = "Option::is_none")]
            sides: Option<u32>,
            $(
                /// Metres, 0.25 if it is left out.
                #[serde(skip_serializing_if = "Option::is_none")]
                $more: Option<f64>,
            )?
        });

        impl ShapeRecord for $record {
            type Shape = $shape;

            fn of(shape: &$shape, size: [f64; 3], log: Vec<String>) -> Self {
                Self { size, sides: unless($shape::USUAL.sides, shape.sides), $($more: unless($shape::USUAL.$more, shape.$more),)? log }
            }

            fn shape(&self) -> Outcome<$shape> {
                Ok($shape { sides: self.sides.unwrap_or($shape::USUAL.sides), $($more: self.$more.unwrap_or($shape::USUAL.$more),)? })
            }
        }
    };
}

round_record!(SphereRecord for Sphere, "a sphere, as an object with a size");
round_record!(DomeRecord for Dome, "a dome, as an object with a size");
round_record!(ConeRecord for Cone, "a cone, as an object with a size");
round_record!(TubeRecord for Tube, "a tube, as an object with a size", wall);

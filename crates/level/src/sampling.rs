//! How a material's textures are read.

macro_rules! options {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = ($id:literal, $label:literal),)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub(crate) const OPTIONS: &[(&str, &str)] = &[$(($id, $label)),*];
        }
    };
}

options! {
    /// What a texture's alpha does.
    Alpha {
        Ignored = ("ignored", "Ignored"),
        Blended = ("blended", "Blended"),
        CutOut = ("cut_out", "Cut out"),
    }
}

options! {
    Filter {
        Smooth = ("smooth", "Smooth"),
        /// Square pixels close by, and smooth far away.
        Crisp = ("crisp", "Crisp"),
        Unfiltered = ("unfiltered", "Unfiltered"),
    }
}

options! {
    /// What lies past a texture's edge.
    Wrap {
        Repeat = ("repeat", "Repeat"),
        Clamp = ("clamp", "Clamp"),
        Mirror = ("mirror", "Mirror"),
    }
}

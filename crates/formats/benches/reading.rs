//! How each reader's time and memory grow from 10,000 to 100,000 entities.

#[path = "../tests/scaling/mod.rs"]
mod scaling;
mod timing;

use timing::{median_ms, print_growth};

fn main() {
    scaling::readers().iter().for_each(|reader| print_growth(reader, 10_000));
    let bomb = scaling::link_of_zeros(65 << 20);
    println!(
        "Refusing a link that inflates past the limit: {:.0} ms",
        median_ms(|| _ = blockyard_formats::read_link(&bomb))
    );
}

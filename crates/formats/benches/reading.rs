//! How each reader's time and memory grow from 10,000 to 100,000 entities.

#[path = "../tests/scaling/mod.rs"]
mod scaling;

use std::time::Instant;

fn median_ms(run: impl Fn()) -> f64 {
    let mut times = [(); 7].map(|()| {
        let began = Instant::now();
        run();
        began.elapsed()
    });
    times.sort();
    times[3].as_secs_f64() * 1e3
}

fn main() {
    for reader in scaling::readers() {
        let inputs = [10_000, 100_000].map(reader.input);
        let [fast, slow] = inputs.each_ref().map(|input| median_ms(|| (reader.read)(input)));
        let [little, much] = inputs.each_ref().map(|input| scaling::bytes_asked_for(&reader, input) as f64);
        println!(
            "{}: {fast:.1} ms, then {slow:.1} ms: {:.1}× the time and {:.1}× the memory",
            reader.name,
            slow / fast,
            much / little
        );
    }
    let bomb = scaling::link_of_zeros(65 << 20);
    println!(
        "Refusing a link that inflates past the limit: {:.0} ms",
        median_ms(|| _ = blockyard_formats::read_link(&bomb))
    );
}

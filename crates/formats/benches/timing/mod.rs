use std::time::Instant;

use crate::scaling::{Reader, bytes_asked_for};

pub(crate) fn median_ms(mut run: impl FnMut()) -> f64 {
    let mut times = [(); 7].map(|()| {
        let began = Instant::now();
        run();
        began.elapsed()
    });
    times.sort();
    times[3].as_secs_f64() * 1e3
}

/// From `count` things to ten times as many.
pub(crate) fn print_growth(reader: &Reader, count: usize) {
    let inputs = [count, 10 * count].map(reader.input);
    let [fast, slow] = inputs.each_ref().map(|input| median_ms(|| (reader.read)(input)));
    let [little, much] = inputs.each_ref().map(|input| bytes_asked_for(reader, input) as f64);
    let (name, time, memory) = (reader.name, slow / fast, much / little);
    println!("{name}: {fast:.1} ms for {count}, then {slow:.1} ms: {time:.1}× the time and {memory:.1}× the memory");
}

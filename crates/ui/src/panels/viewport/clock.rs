/// Such as `1:05`, or with `tenths` `1:05.3`.
pub(super) fn clock(seconds: f64, tenths: bool) -> String {
    let count = (seconds * 10.0 + 1e-6) as u64;
    format!("{}:{:02}{}", count / 600, count / 10 % 60, if tenths { format!(".{}", count % 10) } else { String::new() })
}

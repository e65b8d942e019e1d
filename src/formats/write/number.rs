//! Writes numbers as OniSplit and XmlTools do. Patches compare them as text, so the digits matter.

/// Returns a float as .NET writes it: to 7 significant digits if those give it back, and else to 9.
pub fn of_float(value: f32) -> String {
    if value.is_nan() {
        return "NaN".into();
    }
    if value.is_infinite() {
        return if value > 0.0 { "INF" } else { "-INF" }.into();
    }
    let short = to_digits(value.into(), 7);
    if short.parse() == Ok(value) { short } else { to_digits(value.into(), 9) }
}

/// Writes `value` to so many significant digits, with an exponent if it is very small or large, as
/// C's `%G` does.
pub fn to_digits(value: f64, digits: u8) -> String {
    let decimals = digits.saturating_sub(1);
    let scientific = format!("{value:.*E}", decimals.into());
    let parts = scientific.split_once('E');
    let Some((mantissa, Ok(exponent))) =
        parts.map(|(mantissa, exponent)| (mantissa, exponent.parse::<i32>()))
    else {
        return scientific.to_uppercase();
    };
    if (-4..digits.into()).contains(&exponent) {
        let decimals = i32::from(decimals).abs_diff(exponent) as usize;
        without_zeros(&format!("{value:.decimals$}")).into()
    } else {
        format!("{}E{exponent:+03}", without_zeros(mantissa))
    }
}

fn without_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

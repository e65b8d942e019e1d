//! Continues a sound past one of its ends, by linear prediction.
//!
//! A piece of music may be followed by any of several others. What they have in common is that
//! they go on from where it ends, so this stands in for all of them.

/// These are the samples at an end from which the continuation is worked out.
pub const CONTEXT_FRAMES: usize = 2048;
/// Sets how many earlier samples each new one is made from.
const ORDER: usize = 32;

/// Returns the `count` samples that would follow `samples`.
pub fn after(samples: &[f32], count: usize) -> Vec<f32> {
    let context = &samples[samples.len().saturating_sub(CONTEXT_FRAMES)..];
    continued(context.iter().copied().map(f64::from).collect(), count)
}

/// Returns the `count` samples that would come before `samples`.
pub fn before(samples: &[f32], count: usize) -> Vec<f32> {
    let context = samples.iter().take(CONTEXT_FRAMES).rev();
    let mut earlier = continued(context.copied().map(f64::from).collect(), count);
    earlier.reverse();
    earlier
}

fn continued(mut samples: Vec<f64>, count: usize) -> Vec<f32> {
    let known = samples.len();
    let weights = weights(&samples);
    // Rounding can make the prediction of a pure tone swell without end.
    let bound = 2.0 * samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    for _ in 0..count {
        let terms = weights.iter().zip(samples.iter().rev());
        let next: f64 = terms.map(|(weight, sample)| weight * sample).sum();
        samples.push(next.clamp(-bound, bound));
    }
    samples[known..].iter().map(|&sample| sample as f32).collect()
}

/// Works the weights out by Burg's method. The first weight is that of the latest sample.
fn weights(samples: &[f64]) -> Vec<f64> {
    let mut weights: Vec<f64> = Vec::new();
    // What the weights so far fail to predict of each sample, from the past and from the future.
    let (mut forward, mut backward) = (samples.to_vec(), samples.to_vec());
    for _ in 0..ORDER.min(samples.len() / 2) {
        forward.remove(0);
        backward.pop();
        let (mut product, mut energy) = (0.0, 0.0);
        for (forward, backward) in forward.iter().zip(&backward) {
            product += forward * backward;
            energy += forward * forward + backward * backward;
        }
        if energy < f64::EPSILON {
            break;
        }
        let reflection = 2.0 * product / energy;
        let mirrored = weights.iter().zip(weights.iter().rev());
        weights = mirrored.map(|(weight, mirror)| weight - reflection * mirror).collect();
        weights.push(reflection);
        for (forward, backward) in forward.iter_mut().zip(&mut backward) {
            (*forward, *backward) =
                (*forward - reflection * *backward, *backward - reflection * *forward);
        }
    }
    weights
}

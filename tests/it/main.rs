//! One test binary, so that there is one link to wait for.

mod fuzzing;

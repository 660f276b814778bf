//! `Math`'s elementary functions, from the system's library.

use crate::api::natives;

natives!(
    mod java_lang_Math {
        fn sin(x: f64) -> f64 {
            x.sin()
        }

        fn cos(x: f64) -> f64 {
            x.cos()
        }

        fn tan(x: f64) -> f64 {
            x.tan()
        }

        fn exp(x: f64) -> f64 {
            x.exp()
        }

        fn log(x: f64) -> f64 {
            x.ln()
        }

        fn fuseDoubles(x: f64, y: f64, addend: f64) -> f64 {
            x.mul_add(y, addend)
        }

        fn fuseFloats(x: f32, y: f32, addend: f32) -> f32 {
            x.mul_add(y, addend)
        }

        fn power(base: f64, exponent: f64) -> f64 {
            base.powf(exponent)
        }
    }
);

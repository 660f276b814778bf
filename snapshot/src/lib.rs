//! Evaluates IR at build time into the image heap.

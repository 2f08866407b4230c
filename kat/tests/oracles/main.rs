//! Comparisons with the textbook implementations, the papers and the peers.
//!
//! The known answers are a program of their own, because that is also built for other CPUs.

mod anonymity;
mod how_it_works;
mod layered;
mod mayo;
mod multihfe;
mod near_misses;
mod peer_vectors;
mod ring;
mod snova;
mod table_26;
mod textbook;
mod uov;
mod without_heap;

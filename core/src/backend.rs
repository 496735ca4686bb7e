//! Which vector instructions the kernel uses.

use fearless_simd::Level;
use std::ffi::CStr;

/// A level of vector instructions that this CPU has. Every level gives the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static CStr,
    level: Level,
}

impl Backend {
    /// The names of all back ends, on any CPU, from the narrowest to the widest.
    pub const NAMES: [&str; 5] = ["portable", "sse4.2", "neon", "avx2", "avx512"];

    /// The environment variable by which the C interface and the program cap the back end.
    #[doc(hidden)]
    pub const VARIABLE: &CStr = c"NQUEENS_BACKEND";

    /// What every CPU of this architecture can run, so it needs no look at the CPU.
    pub const PORTABLE: Self = Self {
        name: c"portable",
        #[cfg(any(target_arch = "x86_64", target_arch = "wasm32"))]
        level: Level::baseline(),
        #[cfg(not(any(target_arch = "x86_64", target_arch = "wasm32")))]
        level: Level::fallback(),
    };

    /// The back ends of this CPU, from the narrowest to the widest.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = {
            let best = Level::new();
            [
                (c"sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
                (c"avx2", best.as_avx2().map(Level::Avx2)),
                (c"avx512", best.as_avx512().map(Level::Avx512)),
            ]
        };
        #[cfg(target_arch = "aarch64")]
        let levels = [(c"neon", Level::new().as_neon().map(Level::Neon))];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let levels: [(&CStr, Option<Level>); 0] = [];

        let vectors = levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? }));
        std::iter::once(Self::PORTABLE).chain(vectors)
    }

    /// The widest back end of this CPU.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// The widest back end of this CPU that is no wider than `name`; `None` if that is not in [`Self::NAMES`].
    pub fn at_most(name: &str) -> Option<Self> {
        let allowed = &Self::NAMES[..=Self::NAMES.iter().position(|&known| known == name)?];
        Self::available().filter(|backend| allowed.contains(&backend.name())).last()
    }

    /// One of [`Self::NAMES`].
    pub fn name(self) -> &'static str {
        self.name.to_str().unwrap_or_default()
    }

    /// [`Self::name`], for C.
    #[doc(hidden)]
    pub fn c_name(self) -> &'static CStr {
        self.name
    }

    pub(crate) fn level(self) -> Level {
        self.level
    }
}

/// Whether a level shuffles bytes in one instruction. In vector code this is a constant.
#[inline(always)]
pub(crate) fn shuffles_bytes(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !level.is_fallback();
}

//! What is compared with what.

use super::peers::Peer::{
    self, HopcroftKarp, Hpf, Lap, LapJv, Lemon, OrTools, Pot, PyMaxflow, SciPy,
};

pub struct Suite {
    pub name: &'static str,
    pub problem: &'static str,
    /// The example of `solver-graph` that solves it, or `None` for the problem's own program.
    pub example: Option<&'static str>,
    /// The likeliest to win comes first, since the others are stopped once they have lost.
    pub peers: &'static [Peer],
    /// Each family with its full size and its size with `--quick`.
    pub rows: &'static [(&'static str, u32, u32)],
}

const SIMPLEX: Peer = Lemon("simplex");
const SCALING: Peer = Lemon("scaling");
/// POT's table of all pairs limits the sizes.
const PICTURES: &[(&str, u32, u32)] =
    &[("noise", 96, 64), ("peak", 96, 64), ("spots", 96, 64), ("patches", 96, 64)];
const CLOUDS: &[(&str, u32, u32)] = &[
    ("square", 8000, 4000),
    ("ring", 8000, 4000),
    ("clusters", 8000, 4000),
    ("space", 8000, 4000),
];

pub const SUITES: &[Suite] = &[
    Suite {
        name: "retiling",
        problem: "retiling",
        example: None,
        peers: &[SIMPLEX, SCALING, OrTools],
        rows: &[
            ("noise", 512, 256),
            ("noise-near", 512, 256),
            ("blobs", 512, 256),
            ("drift", 512, 256),
            ("gather", 512, 256),
        ],
    },
    Suite {
        name: "retiling-sparse",
        problem: "retiling",
        example: None,
        peers: &[SciPy, SIMPLEX],
        rows: &[("sparse", 2048, 1024), ("sparse-sloped", 2048, 1024)],
    },
    Suite {
        name: "tiling",
        problem: "tiling",
        example: None,
        peers: &[Lemon("matching"), SIMPLEX, OrTools],
        rows: &[
            ("holes1", 1024, 512),
            ("holes10", 1024, 512),
            ("holes30", 1024, 512),
            ("caves", 1024, 512),
            ("aztec", 1024, 512),
        ],
    },
    Suite {
        name: "tiling-shapes",
        problem: "tiling",
        example: None,
        peers: &[Lemon("matching"), SIMPLEX],
        rows: &[
            ("trapezoid", 1024, 512),
            ("corners", 1024, 512),
            ("house", 1024, 512),
            ("teeth", 1024, 512),
            ("lopsided", 1024, 512),
            ("walls", 1024, 512),
            ("courtyard", 1024, 512),
            ("pillars", 1024, 512),
            ("rooms", 1024, 512),
        ],
    },
    Suite {
        name: "emd",
        problem: "emd",
        example: None,
        peers: &[SIMPLEX, SCALING, OrTools],
        rows: &[
            ("noise", 256, 128),
            ("peak", 256, 128),
            ("spots", 256, 128),
            ("patches", 256, 128),
        ],
    },
    Suite {
        name: "walls",
        problem: "walls",
        example: None,
        peers: &[SIMPLEX, SCALING],
        rows: &[
            ("coast", 512, 256),
            ("coast-noise", 512, 256),
            ("rocks", 512, 256),
            ("rooms", 512, 256),
            ("maze", 512, 256),
            ("oblong", 512, 256),
            ("awkward", 512, 256),
            ("awkward-noise", 512, 256),
        ],
    },
    Suite {
        name: "euclidean",
        problem: "emd",
        example: None,
        peers: &[Pot("euclidean")],
        rows: PICTURES,
    },
    Suite {
        name: "sqeuclidean",
        problem: "emd",
        example: None,
        peers: &[Pot("sqeuclidean")],
        rows: PICTURES,
    },
    Suite {
        name: "points-euclidean",
        problem: "points",
        example: None,
        peers: &[Pot("euclidean")],
        rows: CLOUDS,
    },
    Suite {
        name: "points-sqeuclidean",
        problem: "points",
        example: None,
        peers: &[Pot("sqeuclidean")],
        rows: CLOUDS,
    },
    Suite {
        name: "greatcircle",
        problem: "points",
        example: None,
        peers: &[Pot("greatcircle")],
        rows: &[("globe", 8000, 4000), ("towns", 8000, 4000), ("islands", 8000, 4000)],
    },
    Suite {
        name: "dominoes",
        problem: "dominoes",
        example: None,
        peers: &[Lemon("euler")],
        rows: &[("pips", 3_000_000, 1_000_000), ("labels", 3_000_000, 1_000_000)],
    },
    Suite {
        name: "flow",
        problem: "flow",
        example: Some("min_cost_flow"),
        peers: &[SCALING, SIMPLEX, OrTools],
        rows: &[
            ("sparse", 65536, 16384),
            ("dense", 16384, 4096),
            ("grid", 65536, 16384),
            ("transportation", 3000, 1500),
        ],
    },
    Suite {
        name: "flow-penalties",
        problem: "flow",
        example: Some("min_cost_flow"),
        peers: &[SIMPLEX, SCALING, OrTools],
        rows: &[("slack-hub", 250_000, 90_000), ("penalties", 250_000, 90_000)],
    },
    Suite {
        name: "maxflow",
        problem: "maxflow",
        example: Some("dimacs"),
        peers: &[Hpf, PyMaxflow, OrTools, Lemon("preflow")],
        rows: &[
            ("timeline", 400_000, 100_000),
            ("grid", 400_000, 100_000),
            ("segmentation", 400_000, 100_000),
            ("sparse", 400_000, 100_000),
        ],
    },
    Suite {
        name: "bipartite",
        problem: "bipartite",
        example: Some("dimacs"),
        peers: &[OrTools, SCALING, SciPy],
        rows: &[("uniform", 200_000, 50_000), ("band", 200_000, 50_000)],
    },
    Suite {
        name: "bipartite-uneven",
        problem: "bipartite",
        example: Some("dimacs"),
        peers: &[SciPy],
        rows: &[("few-jobs", 400_000, 100_000), ("few-workers", 400_000, 100_000)],
    },
    Suite {
        name: "cardinality",
        problem: "bipartite",
        example: Some("dimacs"),
        peers: &[HopcroftKarp],
        rows: &[("equal", 200_000, 50_000)],
    },
    Suite {
        name: "weighted",
        problem: "weighted",
        example: Some("dimacs"),
        peers: &[Lemon("matching")],
        rows: &[("sparse", 200_000, 50_000), ("triangles", 250_000, 62_500), ("plane", 2000, 1000)],
    },
    Suite {
        name: "assignment",
        problem: "assignment",
        example: Some("assignment"),
        peers: &[LapJv, Lap, SciPy],
        rows: &[("uniform", 4000, 2000), ("geometric", 4000, 2000), ("product", 2000, 1000)],
    },
];

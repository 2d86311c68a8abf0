//! What the name of a column or of an axis says about its numbers.

const LATITUDES: &[&str] = &["lat", "latitude"];
const LONGITUDES: &[&str] = &["lon", "long", "lng", "longitude"];
const MASSES: &[&str] = &[
    "weight",
    "weights",
    "w",
    "wt",
    "mass",
    "count",
    "counts",
    "cnt",
    "n",
    "freq",
    "frequency",
    "p",
    "prob",
    "probability",
    "pop",
    "population",
    "value",
    "amount",
    "density",
    "intensity",
];
const LABELS: &[&str] = &[
    "id", "fid", "objectid", "index", "idx", "row", "no", "nr", "number", "key", "zip", "fips",
    "rank", "label", "class", "cluster", "group", "target", "year",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Latitude,
    Longitude,
    X,
    Y,
    Z,
    Mass,
    Label,
    Unknown,
}

impl Role {
    /// It goes by the name's words, so `decimalLatitude` and `Lat (deg)` are latitudes.
    pub fn of(name: &str) -> Self {
        let words = words(name);
        let has = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
        let roles = [
            (LATITUDES, Self::Latitude),
            (LONGITUDES, Self::Longitude),
            (&["x", "easting"], Self::X),
            (&["y", "northing"], Self::Y),
            (&["z"], Self::Z),
            (LABELS, Self::Label),
            (MASSES, Self::Mass),
        ];
        let is_label = words.iter().any(|word| word.ends_with("num") || word.ends_with("code"));
        let known = roles.into_iter().find(|(known, _)| has(known));
        known.map_or(if is_label { Self::Label } else { Self::Unknown }, |(_, role)| role)
    }

    pub fn is_angle(self) -> bool {
        matches!(self, Self::Latitude | Self::Longitude)
    }

    pub fn is_coordinate(self) -> bool {
        self.is_angle() || matches!(self, Self::X | Self::Y | Self::Z)
    }

    /// Whether these name both a latitude and a longitude, or both an x and a y.
    pub fn name_a_place(roles: &[Self]) -> bool {
        [[Self::Latitude, Self::Longitude], [Self::X, Self::Y]]
            .iter()
            .any(|pair| pair.iter().all(|role| roles.contains(role)))
    }
}

/// Two names with one key mean the same, whatever their letter case.
pub fn key(name: &str) -> String {
    match Role::of(name) {
        Role::Latitude => LATITUDES[0].into(),
        Role::Longitude => LONGITUDES[0].into(),
        _ => name.trim().to_lowercase(),
    }
}

/// In small letters. A capital after a small letter begins a word.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

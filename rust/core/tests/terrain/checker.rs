//! Judges a map by its text alone, with no code of the generator's.

pub type Spot = (i32, i32);

pub struct Map {
    rows: Vec<Vec<char>>,
    pub width: i32,
    pub height: i32,
}

pub fn require(holds: bool, promise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(promise.to_owned()) }
}

fn beside((x, y): Spot) -> [Spot; 4] {
    [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
}

impl Map {
    pub fn new(text: &str) -> Self {
        let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        Self { width: rows[0].len() as i32, height: rows.len() as i32, rows }
    }

    pub fn at(&self, (x, y): Spot) -> char {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or('\0')
    }

    pub fn all(&self, glyph: char) -> Vec<Spot> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y))).filter(|&at| self.at(at) == glyph).collect()
    }

    /// The groups of touching cells with this glyph.
    pub fn pieces(&self, glyph: char) -> Vec<Vec<Spot>> {
        let mut seen = vec![vec![false; self.width as usize]; self.height as usize];
        let mut is_new = |(x, y): Spot| !std::mem::replace(&mut seen[y as usize][x as usize], true);
        let mut pieces = Vec::new();
        for start in self.all(glyph) {
            let (mut piece, mut open) = (Vec::new(), vec![start]);
            while let Some(spot) = open.pop() {
                if self.at(spot) == glyph && is_new(spot) {
                    piece.push(spot);
                    open.extend(beside(spot));
                }
            }
            pieces.extend((!piece.is_empty()).then_some(piece));
        }
        pieces
    }

    /// The outermost cells on the north, east, south and west.
    fn sides(&self) -> [Vec<Spot>; 4] {
        let row = |y| (0..self.width).map(|x| (x, y)).collect();
        let column = |x| (0..self.height).map(|y| (x, y)).collect();
        [row(0), column(self.width - 1), row(self.height - 1), column(0)]
    }

    pub fn check_network(&self) -> Result<(), String> {
        require(self.pieces('#').len() == 1, "the paths are one network")?;
        let is_square = |(x, y): Spot| [(x + 1, y), (x, y + 1), (x + 1, y + 1)].iter().all(|&at| self.at(at) == '#');
        require(!self.all('#').into_iter().any(is_square), "no 2×2 square of path")
    }

    /// What any map with paths promises.
    pub fn check_paths(&self) -> Result<(), String> {
        for side in self.sides() {
            require(side.iter().filter(|&&at| self.at(at) == '#').count() == 1, "one exit on each side")?;
        }
        self.check_network()
    }

    /// What the `route` preset promises.
    pub fn check_route(&self) -> Result<(), String> {
        require(self.height == 21 && self.rows.iter().all(|row| row.len() == 80), "80×21")?;
        require(self.sides().concat().into_iter().all(|at| "%#".contains(self.at(at))), "a border of boulders")?;
        self.check_paths()?;

        let path = self.all('#');
        let is_path = |spot| self.at(spot) == '#';
        require(!(0..80).any(|x| (0..21).all(|y| is_path((x, y)))), "no straight way from north to south")?;
        require(!(0..21).any(|y| (0..80).all(|x| is_path((x, y)))), "no straight way from west to east")?;
        let turns = |&&spot: &&Spot| {
            let [north, east, south, west] = beside(spot).map(is_path);
            (north || south) && (east || west)
        };
        require(path.iter().filter(turns).count() >= 10, "the paths wind")?;

        for glyph in ['C', 'M'] {
            let cells = self.all(glyph);
            let &(x, y) = cells.first().ok_or("each landmark is there")?;
            require(cells == [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)], "each landmark is 2×2")?;
            require(cells.into_iter().flat_map(beside).any(is_path), "a path touches each landmark")?;
        }
        for glyph in [',', '.'] {
            let large = self.pieces(glyph).iter().filter(|piece| piece.len() >= 20).count();
            require(large >= 2, "two regions each of tall grass and clearing")?;
        }
        require(self.pieces('^').iter().any(|piece| piece.len() >= 20), "a wood")?;
        require(!self.all('o').is_empty(), "rocks")
    }
}

#[test]
fn the_checker_notices_each_broken_promise() {
    let text = crate::samples::route().generate(1).unwrap().to_text();
    let verdict = |text: String| Map::new(&text).check_route().unwrap_err();
    assert_eq!(verdict(text.replacen('%', ".", 1)), "a border of boulders");
    assert_eq!(verdict(text.replacen('%', "#", 1)), "one exit on each side");
    assert_eq!(verdict(text.replace('C', "#")), "no 2×2 square of path");
    assert_eq!(verdict(text.replacen('M', ".", 1)), "each landmark is 2×2");
    assert_eq!(verdict(text.replace(',', ".")), "two regions each of tall grass and clearing");
    assert_eq!(Map::new("#.#").check_network().unwrap_err(), "the paths are one network");
}

//! Which columns of a table of points are its coordinates.

use crate::folder::Folder;

fn pair(from: &str, to: &str) -> Folder {
    Folder::with(&[("a", from), ("b", to)])
}

#[test]
fn what_is_clear_is_read() {
    for (from, to, options, distance) in [
        ("x,y/1,5", "Y,X/5,1", "", "0"),
        ("name,x,y/Oak Lane,0,0", "name,x,y/Elm,3,4", "", "5"),
        ("name,x,y/\"Oak, \"\"the\"\"/Lane\",0,0", "x,y,note/3,4,5\" pipe/3,4,a;b", "", "5"),
        (",x,y/0,1,1/1,5,1", ",x,y/100,1,1/103,5,1", "", "0"),
        (",0,1/0,1,1/1,5,1", "Unnamed: 0,0,1,note/100,1,1,a/103,5,1,b", "--header yes", "0"),
        ("x y/1 0 0/2 5 0", "x y/1 5 0/2 0 0", "", "0"),
        ("\"\",\"x\"/\"1\",2", "\"x\"/\"7\" 3", "", "1"),
        ("id,x,y/1,0,0", "id,x,y/901,0,0", "--columns x,y", "0"),
        ("id,x,y/1,0,0", "id,x,y/901,3,4", "--columns 2-3", "5"),
        ("x,y,weight/0,0,1", "x,y,weight/3,4,13", "--mass weight", "5"),
        ("x,y,weight/0,0,1", "x,y,weight/3,4,13", "--weighted", "5"),
        ("weight,x,y/1,0,2", "x,WEIGHT,y/0,1,6", "--mass weight", "4"),
        ("a,b/1,2", "c,d/1,2", "--columns 1,2", "0"),
        ("before/1", "after/3", "", "2"),
        ("0,1/4,4", "0,1/4,7", "--header yes", "3"),
        ("0,1/4,4", "0,1/4,7", "--header no", "1.5"),
        ("bin,p/1,0.5/2,0.25/3,0.25", "bin,p/1,1", "--weighted", "0.75"),
        ("Trees, 2020/Measured in spring//y,x/4,3", "0,0", "", "5"),
        ("Tree survey/y x/m m/4 3", "x;y/(m);(m)/3;4", "--columns 2,1", "1.4142135623731"),
        ("sep=;/x;y/−3,0;−4", "x,y/0,0", "", "5"),
        ("x,y/-,-/\"1,203.0\",4", "x;y/1.200,0;0/1 200;0,0", "", "5"),
        ("Survey,/,/3.0,4", "0,0", "", "5"),
        ("# y x/4 3", "x,y/3,4", "", "0"),
        ("x,y,price/0,0,\"1,234\"", "x,y,price/3,4.0,", "--columns x,y", "5"),
    ] {
        assert_eq!(pair(from, to).answer(&format!("a b --points {options}")), distance, "{from}");
    }
}

#[test]
fn latitudes_and_longitudes_are_on_the_globe() {
    for (from, to, options) in [
        ("lat,lon/0,179", "Longitude,Latitude/-179,0", "--points"),
        ("lon,lat/179,0", "decimalLatitude,decimalLongitude/0,181", "--points"),
        ("0,179", "0,-179", "--points --metric greatcircle"),
        ("lat,long/0,179", "0,-179", "--points"),
        ("lng,lat/179,0", "-179,0", "--columns 1,2"),
        ("mag,lat,lon/5,0,179", "Longitude,Latitude/-179,0", "--columns lon,lat"),
        ("x,y/179,0", "x,y/-179,0", "--columns y,x --metric greatcircle"),
    ] {
        let folder = pair(from, to);
        let kilometres: f64 =
            folder.answer(&format!("a b {options} --picture p.png")).parse().unwrap();
        assert!((kilometres - 2f64.to_radians() * 6371.0088).abs() < 1e-9, "{from}");
    }
}

#[test]
fn what_is_in_doubt_is_refused_with_its_option() {
    for (from, to, options, advice) in [
        (
            "id,x,y/1,0,0",
            "id,x,y/901,0,0",
            "",
            "(the columns are `id`, `x`, `y`); use --columns x,y to",
        ),
        ("StoreID,a,b/1,0,0", "StoreID,a,b/9,0,0", "", "--columns a,b to"),
        ("1 0.5/2 0.5/3 0.5", "0 0", "", "--columns 2 to"),
        ("x,y,weight/0,0,1", "x,y,weight/3,4,13", "", "use --mass weight"),
        ("lat,lon,z/0,0,1", "lat,lon,z/3,4,13", "", "--columns lat,lon to"),
        ("lat,lon,z/0,0,1", "lat,lon,z/3,4,13", "--columns 1-3", "--metric euclidean"),
        ("id,$(a) x,y/1,0,0", "0,0", "", "--columns '$(a) x,y'"),
        ("weight,x,y/1,0,2", "weight,x,y/1,0,6", "--weighted", "use --mass weight"),
        ("a,b/1,2", "c,d/1,2", "", "use --columns 1,2"),
        ("0,1/4,4", "0,1/4,7", "", "--header yes"),
        ("0,1,kind/4,4,oak", "0,1,kind/4,7,elm", "", "--header yes"),
        ("0/0.5/1.5/2.5", "0/0.5/1.5/3.5", "", "--header yes"),
        ("shop,a/2,.5/3,.5/7,.5/8,.5/11,.5", "0", "", "--columns a to"),
        ("abc,1/4,4", "0,0", "", "--header yes"),
        ("x,y/0,0/NA,1", "0,0", "", "point 2, column `x`"),
        ("a,b/0,0/oops,1", "0,0", "", "point 2, column `a`"),
        ("a,b/5 m,0", "a,b/6 m,0", "", "found `5 m`"),
        ("x/1,5/2,5", "x/3,5", "", "decimal commas"),
        ("name,x/Oak,1/Elm,2/Total,3", "0", "", "sums up"),
        ("x,y/m,m/1,2", "x,y/km,km/1,2", "", "is in `km`"),
        ("lon,lat/1,2", "1,2", "", "--columns 1,2"),
        ("x,y/1,2", "x,y/1,2", "--metric greatcircle", "--columns y,x"),
        ("x,y/1,2", "x,y/1,2", "--columns x,z", "no column `z`"),
        ("x,y/1,2", "x,y/1,2", "--columns x,y --weighted", "taken twice"),
    ] {
        pair(from, to).assert_refuses(&format!("a b --points {options}"), advice);
    }
}

use classpath::{ClassPath, Jdk};
use model::Classes;

#[test]
fn the_jdk_loads() {
    let support = tempfile::tempdir().unwrap();
    let classes = ClassPath::open(&Jdk::find(None).unwrap(), support.path(), &[]).unwrap();
    let list = classes.load("java/util/ArrayList").unwrap();
    assert!(classes.is_subtype(list, classes.load("java/lang/Iterable").unwrap()));
    assert!(classes.load("java/sql/Date").is_ok());
    assert!(classes.load("java/util/Missing").is_err());
}

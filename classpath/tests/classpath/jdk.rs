use std::thread;

use classpath::{Body, ClassPath, Entry, Error, Jdk, MemberRef};
use model::{ClassId, Classes, Flags, Hints, Origin};

use crate::{JDK, Workspace, method};

fn base_classes(workspace: &Workspace) -> Vec<String> {
    workspace
        .run(&format!("jimage list --include glob:/java.base/** {}", JDK.modules().display()))
        .lines()
        .filter_map(|line| line.trim().strip_suffix(".class").filter(|&name| name != "module-info"))
        .map(str::to_owned)
        .collect()
}

fn assert_packed(classes: &ClassPath, class: ClassId) {
    let mut fields: Vec<_> =
        classes.instance_fields(class).into_iter().map(|field| classes.field(field)).collect();
    fields.sort_by_key(|field| field.offset);
    let mut end = abi::object::HEADER_SIZE;
    for field in fields {
        assert_eq!(field.offset, end.next_multiple_of(field.kind.size()), "{}", classes.class(class).name);
        end = field.offset + field.kind.size();
    }
    assert_eq!(classes.class(class).fields_end, end);
}

#[test]
fn all_of_java_base_loads_and_resolves_from_racing_threads() {
    let workspace = Workspace::new();
    let (names, classes) = (base_classes(&workspace), workspace.open(&[]));
    assert!(names.len() > 7000);
    let load_all = || names.iter().map(|name| classes.load(name).unwrap()).collect::<Vec<_>>();
    let [first, second] =
        thread::scope(|scope| [(); 2].map(|()| scope.spawn(load_all)).map(|thread| thread.join().unwrap()));
    assert!(first == second);

    let from = method(&classes, "java/lang/Object", "toString");
    for class in first {
        assert_packed(&classes, class);
        for &method in &classes.class(class).methods {
            assert!(!matches!(classes.body(method), Body::Fails(_)), "{}", classes.describe_method(method));
        }
        let pool = classes.pool(class).unwrap();
        for index in pool.indices() {
            match pool.get(index).unwrap() {
                // The JDK spins some of these classes at run time.
                Entry::Member(member) if member.class.contains("$Species_") => {}
                Entry::Member(member) if member.descriptor.starts_with('(') => {
                    _ = classes.resolve_method(from, &member).unwrap()
                }
                Entry::Member(member) => _ = classes.resolve_field(from, &member).unwrap(),
                _ => {}
            }
        }
    }
}

#[test]
fn classes_know_their_module_and_hints() {
    let classes = Workspace::new().open(&[]);
    let date = classes.load("java/sql/Date").unwrap();
    assert_eq!(classes.class(date).origin, Origin::Jdk { module: "java.sql".into() });
    let value = classes.find_field(classes.load("java/lang/String").unwrap(), "value").unwrap();
    assert_eq!(classes.field(value).hints, Hints::STABLE);
    assert!(
        classes
            .method(method(&classes, "java/lang/reflect/Field", "get"))
            .hints
            .contains(Hints::CALLER_SENSITIVE)
    );
    assert!(classes.jdk_resource("java.base", "module-info.class").is_some());
    for name in
        ["", "int", "java.lang.String", "java/lang/", "/java/lang/String", "[V", "[", "[L;", "[L[I;", "[Lé"]
    {
        assert_eq!(classes.find_class(name), None, "{name}");
    }
}

#[test]
fn arrays_and_primitives_are_subtypes_as_checkcast_says() {
    let classes = Workspace::new().open(&[]);
    let is_subtype =
        |sub, sup| classes.is_subtype(classes.find_type(sub).unwrap(), classes.find_type(sup).unwrap());
    assert!(is_subtype("[Ljava/lang/String;", "[Ljava/lang/Comparable;"));
    assert!(is_subtype("[[I", "[Ljava/lang/Cloneable;"));
    assert!(is_subtype("[Ljava/util/List;", "[Ljava/lang/Object;"));
    assert!(is_subtype("[I", "Ljava/io/Serializable;"));
    assert!(!is_subtype("[I", "[Ljava/lang/Object;"));
    assert!(!is_subtype("[I", "[J"));
    assert!(!is_subtype("I", "Ljava/lang/Object;"));
    let is_final = |name| classes.class(classes.load(name).unwrap()).flags.contains(Flags::FINAL);
    assert!(is_final("[[I") && is_final("[Ljava/lang/String;") && !is_final("[[Ljava/lang/Object;"));
}

#[test]
fn a_polymorphic_method_exists_once_for_each_descriptor() {
    let classes = Workspace::new().open(&[]);
    let from = method(&classes, "java/lang/Object", "toString");
    let resolve = |descriptor| {
        let member =
            MemberRef { class: "java/lang/invoke/VarHandle", name: "get", descriptor, is_interface: false };
        classes.resolve_method(from, &member).unwrap()
    };
    assert_eq!(resolve("([II)I"), resolve("([II)I"));
    assert_eq!(&*classes.method(resolve("()J")).descriptor, "()J");
    assert!(matches!(classes.body(resolve("()J")), Body::Polymorphic));
}

#[test]
fn a_compressed_jimage_has_the_same_classes() {
    let workspace = Workspace::new();
    workspace.run("jlink --add-modules java.base --compress zip-1 --output small");
    let small = Jdk { home: workspace.path("small"), version: "25".into() };
    assert!(small.modules().metadata().unwrap().len() < 20 << 20);
    let compressed = ClassPath::open(&small, &workspace.path("support"), &[]).unwrap();
    let read = |classes: &ClassPath| classes.jdk_resource("java.base", "java/util/HashMap.class").unwrap();
    assert_eq!(read(&compressed), read(&workspace.open(&[])));
}

#[test]
fn a_jdk_of_another_release_is_refused() {
    let workspace = Workspace::new();
    workspace.write("old/release", "JAVA_VERSION=\"21.0.25\"\n");
    let error = Jdk::find(Some(&workspace.path("old"))).unwrap_err();
    assert!(matches!(error, Error::WrongJdk { cause, .. } if cause == "it is version 21.0.25"));
}

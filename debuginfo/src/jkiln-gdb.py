# Teaches gdb to show Java's values. Every executable with debug information carries this script.
import functools
import os

import gdb
import gdb.xmethod

HUB = "<hub>"
REFERENCE_SHIFT = 3
BOXES = {"java.lang." + name for name in "Boolean Byte Character Short Integer Long Float Double".split()}
SOURCE_ROOTS = ["src/main/java", "src/test/java", "src/main/kotlin", "src/main/scala", "src"]


def has_member(struct, name):
    return any(field.name == name for field in struct.fields())


def is_java_reference(type):
    type = type.strip_typedefs()
    if type.code not in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF) or type.sizeof != 4:
        return False
    return type.target().code == gdb.TYPE_CODE_STRUCT and has_member(type.target(), HUB)


def read(address, size):
    return bytes(gdb.selected_inferior().read_memory(address, size))


def word(address):
    return int.from_bytes(read(address, 4), "little")


def address_of(reference):
    if reference.type.strip_typedefs().code != gdb.TYPE_CODE_REF:
        return int(reference) << REFERENCE_SHIFT
    try:
        return int(reference.referenced_value().address)
    except gdb.error:
        # gdb takes a location of zero for none.
        return 0


@functools.lru_cache(maxsize=None)
def enum_constants():
    fields = gdb.lookup_type("jkiln_constants").fields()
    return {field.enumval << REFERENCE_SHIFT: field.name.rpartition("::")[2] for field in fields}


def typed(address, type):
    return gdb.Value((address >> REFERENCE_SHIFT).to_bytes(4, "little"), type)


class Object:
    """An object that is not null, as an instance of its own class."""

    def __init__(self, address):
        self.address = address
        self.type = gdb.lookup_type("jkiln_hub_%x" % word(address)).strip_typedefs()
        self.struct = self.type.target()
        self.name = self.struct.name.replace(" ", "")
        self.is_array = self.type.code == gdb.TYPE_CODE_REF

    def at(self, offset, type):
        return gdb.Value(read(self.address + offset, type.sizeof), type)

    def __getitem__(self, name):
        field = self.struct[name]
        return self.at(field.bitpos // 8, field.type)

    def has(self, *names):
        return all(has_member(self.struct, name) for name in names)

    def follow(self, name):
        address = address_of(self[name])
        return Object(address) if address else None

    def __len__(self):
        return int(self["length"])

    def __bool__(self):
        return True

    def element(self, index):
        if not 0 <= index < len(self):
            raise gdb.GdbError("Index %d out of bounds for length %d" % (index, len(self)))
        data = self.struct["data"]
        return self.at(data.bitpos // 8 + index * data.type.target().sizeof, data.type.target())

    def text(self):
        """Of a String or a StringBuilder."""
        array = self.follow("value")
        is_wide = self.has("coder") and int(self["coder"]) == 1
        size = int(self["count"]) << is_wide if self.has("count") else len(array)
        data = read(array.address + array.struct["data"].bitpos // 8, size) if size else b""
        return data.decode("utf-16-le", "replace") if is_wide else data.decode("latin-1")

    def scalar(self):
        """What stands for the whole object, if anything does."""
        if self.name in ("java.lang.String", "java.lang.StringBuilder") and self.follow("value"):
            return Text(self.text())
        if self.name in BOXES and self.has("value"):
            return Plain(self["value"])
        if self.address in enum_constants():
            return Plain(enum_constants()[self.address])
        return None

    def title(self):
        if self.is_array:
            return self.name.replace("[]", "[%d]" % len(self), 1)
        return "%s@%#x" % (self.name, self.address)


class Plain:
    def __init__(self, value):
        self.value = value

    def to_string(self):
        return self.value


class Text(Plain):
    def display_hint(self):
        return "string"


def nested(value, shows_arrays):
    """Objects inside others show only who they are, since they may form cycles."""
    if not is_java_reference(value.type) or not address_of(value):
        return value
    inner = Object(address_of(value))
    return value if inner.scalar() or (inner.is_array and shows_arrays) else inner.title()


class Instance:
    def __init__(self, object):
        self.object = object

    def to_string(self):
        return self.object.title()

    def children(self):
        for field in self.object.struct.fields()[1:]:
            yield field.name, nested(self.object[field.name], True)


class Array(Instance):
    def display_hint(self):
        return "array"

    def elements(self):
        return map(self.object.element, range(len(self.object)))

    def children(self):
        for index, value in enumerate(self.elements()):
            yield str(index), nested(value, self.object.name.endswith("[][]"))


class List(Array):
    def elements(self):
        return map(self.object.follow("elementData").element, range(int(self.object["size"])))


class Map(Array):
    def display_hint(self):
        return "map"

    def elements(self):
        table = self.object.follow("table")
        for bucket in range(len(table) if table else 0):
            address = address_of(table.element(bucket))
            while address:
                node = Object(address)
                yield node["key"]
                yield node["value"]
                address = address_of(node["next"])


def print_object(address):
    if not address:
        return Plain("null")
    try:
        object = Object(address)
        if object.is_array:
            return Array(object)
        if object.name == "java.util.ArrayList" and object.has("elementData", "size"):
            return List(object)
        if object.name in ("java.util.HashMap", "java.util.LinkedHashMap") and object.has("table"):
            return Map(object)
        return object.scalar() or Instance(object)
    except (gdb.error, KeyError):
        return Plain("<no object at %#x>" % address)


def find_printer(value):
    if value.is_optimized_out:
        return None
    type = value.type.strip_typedefs()
    if is_java_reference(type):
        return print_object(address_of(value))
    if type.name == "jkiln_address":
        return print_object(int(value))
    if type.name == "jkiln_hub":
        return Plain("%#x" % int(value))
    if type.name == "char" and type.sizeof == 2:
        return Plain(ascii(chr(int(value) & 0xFFFF)))
    if type.name == "byte":
        return Plain(str(int(value)))
    return None


class Index(gdb.xmethod.XMethodWorker):
    def __init__(self, element):
        self.element = element

    def get_arg_types(self):
        return gdb.lookup_type("long")

    def get_result_type(self, array, index):
        return self.element

    def __call__(self, array, index):
        return Object(int(array)).element(int(index))


class Operators(gdb.xmethod.XMethodMatcher):
    def __init__(self):
        super().__init__("jkiln")

    def match(self, struct, name):
        if name == "operator[]" and has_member(struct, HUB) and struct.name.endswith("]"):
            return Index(struct["data"].type.target())
        return None


class Dynamic(gdb.Function):
    """$java(REFERENCE) is the object as an instance of its own class, whatever the reference's type."""

    def __init__(self):
        super().__init__("java")

    def invoke(self, reference):
        address = address_of(reference) if is_java_reference(reference.type) else int(reference)
        return typed(address, Object(address).type) if address else reference


class Address(gdb.Function):
    """$address(REFERENCE) is the object's address, or 0 for null."""

    def __init__(self):
        super().__init__("address")

    def invoke(self, reference):
        return address_of(reference)


class Crash(gdb.Breakpoint):
    """Stops at a fault that is no null check."""

    def __init__(self):
        super().__init__("jkiln_crash", internal=True)

    def stop(self):
        gdb.write("The program has crashed. Below the signal handler, `bt` shows where.\n")
        return True


def install(objfile):
    objfile.pretty_printers.append(find_printer)
    gdb.xmethod.register_xmethod_matcher(objfile, Operators(), replace=True)
    Dynamic()
    Address()
    Crash()
    # A failed null check, a closed connection and an interrupted read are ordinary events, which the runtime handles.
    gdb.execute("handle SIGSEGV SIGPIPE SIG62 nostop noprint pass", to_string=True)
    for root in filter(os.path.isdir, SOURCE_ROOTS):
        gdb.execute("directory " + root, to_string=True)


install(gdb.current_objfile())

use model::Hints;

use crate::file::{Attributes, ClassFile};

/// On a class, these annotations mark its methods.
pub(super) const FROM_CLASS_TO_METHODS: Hints = Hints::HIDDEN.union(Hints::UNCHECKED).union(Hints::BENIGN);

pub(super) fn of(file: &ClassFile, attributes: Attributes) -> Hints {
    let hint = |descriptor| match descriptor {
        "Ljdk/internal/vm/annotation/Hidden;" | "Ljkiln/vm/Internal;" => Hints::HIDDEN,
        "Ljdk/internal/vm/annotation/ForceInline;" => Hints::FORCE_INLINE,
        "Ljdk/internal/vm/annotation/DontInline;" => Hints::DONT_INLINE,
        "Ljdk/internal/vm/annotation/Stable;" => Hints::STABLE,
        "Ljdk/internal/reflect/CallerSensitive;" => Hints::CALLER_SENSITIVE,
        "Ljkiln/vm/Unchecked;" => Hints::UNCHECKED,
        "Ljkiln/vm/Mutable;" => Hints::MUTABLE,
        "Ljkiln/vm/RunTimeState;" => Hints::RUN_TIME_STATE,
        "Ljkiln/vm/Reset;" => Hints::RESET,
        "Ljkiln/vm/Computed;" => Hints::COMPUTED,
        "Ljkiln/vm/Benign;" => Hints::BENIGN,
        _ => Hints::empty(),
    };
    file.annotations(attributes).iter().map(|annotation| hint(annotation.descriptor)).collect()
}

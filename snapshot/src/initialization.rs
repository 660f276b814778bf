//! Runs static initializers as transactions.

use crate::heap::Owner;
use crate::{Evaluator, Machine, Outcome, Reason, Refusal, Stop};
use model::{ClassId, FieldId, Kind, ObjectId};

/// How many bytes one initializer may allocate in all, and in one object. Larger tables are cheaper to build than to load.
const MEMORY_BUDGET: u64 = 16 << 20;
const OBJECT_BUDGET: u64 = 1 << 20;

/// How many times as much of each budget an initializer has if it is forced to run at build time.
const FORCED_SCALE: u64 = 64;

/// What options say about when an initializer runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// At build time if nobody could tell.
    Inferred,
    /// Likewise, but it may read the properties and variables that the options give.
    Suggested,
    /// It may also use the application's mutable state, and classes whose initialization is in progress.
    BuildTime,
    RunTime,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Progress {
    #[default]
    Undecided,
    Running,
    Done,
    AtRunTime,
}

/// One run of an initializer, or of something that the builder itself evaluates.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub class: Option<ClassId>,
    pub owner: Owner,
    pub timing: Timing,
    steps_left: u64,
    memory_left: u64,
    largest_object: u64,
}

impl Attempt {
    pub fn unlimited(owner: Owner) -> Attempt {
        Attempt {
            class: None,
            owner,
            timing: Timing::Inferred,
            steps_left: u64::MAX,
            memory_left: u64::MAX,
            largest_object: u64::MAX,
        }
    }

    fn limited(self, timing: Timing, steps: u64) -> Attempt {
        let scale = if timing == Timing::BuildTime { FORCED_SCALE } else { 1 };
        let (memory_left, largest_object) = (MEMORY_BUDGET * scale, OBJECT_BUDGET * scale);
        Attempt { timing, steps_left: steps * scale, memory_left, largest_object, ..self }
    }

    pub fn spend_steps(&mut self, steps: usize) -> Outcome<()> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Reason::Budget)?;
        Ok(())
    }

    pub fn spend_memory(&mut self, bytes: u64) -> Outcome<()> {
        let left = self.memory_left.checked_sub(bytes).filter(|_| bytes <= self.largest_object);
        self.memory_left = left.ok_or(Reason::Budget)?;
        Ok(())
    }
}

/// How to take back one effect.
pub(crate) enum Undo {
    Write { object: ObjectId, offset: u32, kind: Kind, old: u64 },
    Computed(ObjectId, FieldId),
    Initialized(ClassId),
}

impl<M: Machine> Evaluator<'_, M> {
    /// Settles whether `class` is initialized at build time.
    pub fn decide(&mut self, class: ClassId) {
        // A rollback also takes back the initializers that succeeded inside it. Running those again on their
        // own keeps the next failure from repeating their work.
        let mut waiting = vec![class];
        while let Some(class) = waiting.pop() {
            if self.progress[class] == Progress::Undecided {
                waiting.extend(
                    self.transaction(|evaluator| evaluator.initialize(class)).err().unwrap_or_default(),
                );
            }
        }
    }

    /// Runs `work` on the builder's behalf, as trusted code. If it fails, nothing of it remains.
    pub fn evaluate<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Option<T> {
        self.transaction(|evaluator| {
            let trusted = std::mem::replace(&mut evaluator.trusted, true);
            let result = work(evaluator);
            evaluator.trusted = trusted;
            result
        })
        .ok()
    }

    /// Likewise, with the rights of an initializer that is forced to run at build time.
    pub fn evaluate_forced<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Option<T> {
        self.evaluate(|evaluator| {
            evaluator.attempt = evaluator.attempt.limited(Timing::BuildTime, crate::STEP_BUDGET);
            work(evaluator)
        })
    }

    /// Whether `class` has been initialized, or been left for the run.
    pub fn is_decided(&self, class: ClassId) -> bool {
        self.progress[class] != Progress::Undecided
    }

    /// Why `class` is initialized at run time, if it is.
    pub fn refusal(&self, class: ClassId) -> Option<&Refusal> {
        self.refusals.get(&class)
    }

    /// What `Op::Initialize` does.
    pub fn initialize(&mut self, class: ClassId) -> Outcome<()> {
        match self.progress[class] {
            Progress::Done => Ok(()),
            Progress::AtRunTime => Err(Reason::Needs(class).into()),
            Progress::Running if self.may_use_unfinished(class) => Ok(()),
            Progress::Running => Err(Reason::Cycle(class).into()),
            Progress::Undecided => match self.run_initializer(class) {
                Err(stop) if !self.booting => {
                    let reason = match stop {
                        Stop::Abandon(reason) => reason,
                        Stop::Throw(exception) => Reason::Throws(self.heap.class_of_constant(exception)),
                    };
                    let frames = self.stopped_at.get(self.frames.len()..).unwrap_or_default().to_vec();
                    self.stopped_at.clear();
                    self.refusals.insert(class, Refusal { reason, frames });
                    self.progress[class] = Progress::AtRunTime;
                    Err(Reason::Needs(class).into())
                }
                result => result,
            },
        }
    }

    /// The JDK's own cycles give the same result from either end.
    pub(crate) fn may_use_unfinished(&self, class: ClassId) -> bool {
        let is_jdk = |class| self.classes.class(class).is_jdk();
        let is_forced = |class| self.machine.timing(class) == Timing::BuildTime;
        self.attempt.class.is_none_or(|current| {
            current == class || (is_jdk(current) && is_jdk(class)) || (is_forced(current) && is_forced(class))
        })
    }

    fn run_initializer(&mut self, class: ClassId) -> Outcome<()> {
        let supertypes = self.machine.initialized_first(class);
        let initialize_supertypes = |evaluator: &mut Self| {
            supertypes.iter().try_for_each(|&supertype| evaluator.initialize(supertype))
        };
        if let Some(initializer) = self.machine.class_initializer(class) {
            let timing = self.machine.timing(class);
            if timing == Timing::RunTime {
                return Err(Reason::Requested.into());
            }
            self.progress[class] = Progress::Running;
            let mut attempt = Attempt { class: Some(class), ..self.new_attempt() };
            if !self.booting {
                attempt = attempt.limited(timing, self.machine.step_budget(class));
            }
            let outer = (self.attempt, self.trusted);
            (self.attempt, self.trusted) = (attempt, self.booting);
            let result = initialize_supertypes(self).and_then(|()| self.call(initializer, &[]));
            (self.attempt, self.trusted) = outer;
            // Its graph may be huge, and runs again only after a rollback.
            self.callees[initializer] = None;
            result?;
        } else {
            // With no code of its own, the class is as far along as its supertypes.
            initialize_supertypes(self)?;
            if supertypes.iter().any(|&supertype| self.progress[supertype] != Progress::Done) {
                return Ok(());
            }
        }
        self.progress[class] = Progress::Done;
        self.journal.push(Undo::Initialized(class));
        Ok(())
    }

    pub(crate) fn new_attempt(&mut self) -> Attempt {
        self.attempts_made += 1;
        Attempt::unlimited(Owner(self.attempts_made))
    }

    /// On failure, returns the classes whose finished initialization was taken back, the earliest last.
    fn transaction<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Result<T, Vec<ClassId>> {
        self.attempt = self.new_attempt();
        self.stopped_at.clear();
        let result = work(self).map_err(|_| self.roll_back());
        self.journal.clear();
        result
    }

    fn roll_back(&mut self) -> Vec<ClassId> {
        let mut undone = Vec::new();
        while let Some(undo) = self.journal.pop() {
            match undo {
                Undo::Write { object, offset, kind, old } => self.heap.set_bits(object, offset, kind, old),
                Undo::Computed(object, field) => {
                    self.computed.entry(field).or_default().remove(object);
                }
                Undo::Initialized(class) => {
                    self.progress[class] = Progress::Undecided;
                    undone.push(class);
                }
            }
        }
        undone
    }
}

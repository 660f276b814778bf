//! Hands a build's results to the `report` crate.

use crate::host::Host;
use crate::pipeline::Job;
use analysis::Results;
use image::Image;
use model::MethodId;
use optimize::Level;
use report::{Analyzed, Kind, Linked};
use std::path::Path;
use std::{fs, io};

pub struct Reports<'a> {
    /// Each report that was asked for, and the file for it.
    pub drafts: Vec<(Kind, &'a Path)>,
    /// The executable's file name.
    pub name: &'a str,
    pub java_version: &'a str,
    /// The class path starts with a temporary folder of compiled sources.
    pub has_sources: bool,
}

impl Reports<'_> {
    pub fn need_image(&self) -> bool {
        self.drafts.iter().any(|(kind, _)| kind.needs_image())
    }

    /// `built` is the image and the executable that it has become.
    pub fn write(
        &self,
        job: &Job,
        host: &Host,
        results: &Results,
        entry_points: &[MethodId],
        built: Option<(&Image, &Path)>,
    ) -> io::Result<()> {
        if self.drafts.is_empty() {
            return Ok(());
        }
        job.progress.begin("report");
        let analyzed = Analyzed {
            name: self.name,
            classes: job.classes,
            constants: &host.heap,
            results,
            entry_points,
            reason: &|class| host.heap.reason(class),
            dynamic_sites: &|| crate::linking_report::dynamic_sites(job.classes, host, results),
            entry_name: &|entry| self.entry_name(job, entry),
        };
        let resources = host.heap.resource_contents();
        let linked = match built {
            Some((Image { statistics, inventory: Some(inventory), .. }, executable)) => Some(Linked {
                heap: host.heap.heap(),
                statistics: *statistics,
                inventory,
                resources: &resources,
                reflected: host.heap.reflected_members(),
                file_bytes: fs::metadata(executable)?.len(),
                is_optimized: job.level != Level::None,
                march: job.platform.level.name(),
                java_version: self.java_version,
                start: job.progress.start,
            }),
            _ => None,
        };
        self.drafts.iter().try_for_each(|(kind, file)| kind.write(&analyzed, linked.as_ref(), file))?;
        job.progress.end("");
        Ok(())
    }

    /// A report may be passed around, so it has no more of a path than tells the entries apart.
    fn entry_name(&self, job: &Job, entry: usize) -> String {
        let entries = job.classes.entries();
        let name = entries[entry].file_name();
        match name {
            _ if self.has_sources && entry == 0 => "sources".into(),
            Some(name) if entries.iter().filter(|other| other.file_name() == Some(name)).count() == 1 => {
                name.to_string_lossy().into()
            }
            _ => entries[entry].display().to_string(),
        }
    }
}

//! `measure`: each listener's P99 from Prometheus text, and with `--write` its declaration.

mod declare;
mod export;
mod pairing;
mod percentile;
mod plan;
mod report;
mod settings_edit;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;
use kafka_config_analysis::{ClientReport, P99};

use crate::cli::flags::Flags;
use crate::cli::run::Run;
use crate::cli::{Status, terminal};
use crate::consumers::{self, Consumer};
use export::{Identity, Metric, Series};
use pairing::Pairing;
use percentile::{Basis, Gap};

/// Room for the joined exports of hundreds of instances.
const MAX_MEGABYTES: u64 = 512;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  curl -s localhost:8080/actuator/prometheus | kafka-config-lsp measure --write")]
pub struct Arguments {
    /// Prometheus text, from one instance or several joined [default: standard input]
    file: Option<PathBuf>,
    /// Read this timer instead of Spring Kafka's [example: orders_handle_seconds]
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,
    /// Where the consumers' configuration is [default: the working directory]
    #[arg(long, value_name = "PATH")]
    project: Vec<PathBuf>,
    /// Read only the listener with this id; may be repeated
    #[arg(long, value_name = "ID")]
    listener: Vec<String>,
    /// The consumer that the times belong to: its group, its name or its file
    #[arg(long, value_name = "NAME")]
    consumer: Option<String>,
    /// The records that one sample covers [default: 1, or max.poll.records for a batch listener]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=i32::MAX as u64))]
    batch_size: Option<u64>,
    /// Declare the P99: in the comment that states it, else in .kafka-config-lsp.yml
    #[arg(long)]
    write: bool,
    /// Let --write lower a declared P99
    #[arg(long, requires = "write")]
    allow_lower: bool,
    #[command(flatten)]
    flags: Flags,
}

/// All that is known of one listener.
struct Reading<'a> {
    timer: Identity,
    samples: u64,
    time: Result<(Duration, Basis), Gap>,
    /// An index among the consumers, or the question that would settle it.
    consumer: Result<usize, String>,
    /// One for each variant of the consumer, or the question that would settle them.
    rates: Result<Vec<Rate<'a>>, String>,
}

struct Rate<'a> {
    report: &'a ClientReport,
    p99: P99,
    records: u64,
    /// `records` is max.poll.records: the export does not say how full the batches were.
    is_assumed: bool,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let metric = Metric::new(arguments.metric.as_deref());
    let export = read_export(arguments.file.as_deref())?;
    let mut timers = export::timers(&export, &metric)?;
    if timers.is_empty() {
        bail!(report::missing_metric(&export, &metric));
    }
    if let Some(unknown) = arguments.listener.iter().find(|id| !timers.keys().any(|timer| timer.id == **id)) {
        let known: Vec<&str> = timers.keys().map(|timer| timer.id.as_str()).collect();
        bail!("the export has no listener `{}`; it has {}", terminal::safe(unknown), terminal::safe(&known.join(", ")));
    }
    timers.retain(|timer, _| arguments.listener.is_empty() || arguments.listener.contains(&timer.id));

    let mut run = Run::new(&arguments.project, None, arguments.flags)?;
    let consumers = consumers::find(&mut run);
    let status = run.report_problems();
    let pairing = Pairing::new(&consumers, arguments.consumer.as_deref(), arguments.batch_size, metric.is_springs())?;
    let readings: Vec<Reading> =
        timers.into_iter().map(|(timer, series)| read(timer, &series, &consumers, &pairing)).collect();
    terminal::print(&report::readings(&readings, &consumers, &metric))?;

    if readings.iter().all(|reading| reading.time.is_err()) {
        bail!("the export gives no P99");
    }
    if arguments.write {
        if status == Status::Failed {
            bail!("nothing was written, as some of the project could not be read");
        }
        let scanned = declare::scanned_folders(&arguments.project)?;
        let plan = plan::plan(&readings, &consumers, &scanned, arguments.allow_lower).context("nothing was written")?;
        declare::write(&plan, &consumers, &mut run)?;
    }
    Ok(status)
}

fn read_export(file: Option<&Path>) -> Result<String> {
    let read = |source: &mut dyn Read| -> Result<String> {
        let mut bytes = Vec::new();
        source.take((MAX_MEGABYTES << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_MEGABYTES << 20, "is over the limit of {MAX_MEGABYTES} MB");
        Ok(UTF_8.decode(&bytes).0.into_owned())
    };
    match file.filter(|file| *file != Path::new("-")) {
        Some(path) => {
            let text = File::open(path).map_err(Into::into).and_then(|mut file| read(&mut file));
            text.with_context(|| terminal::safe(&path.to_string_lossy()))
        }
        None if io::stdin().is_terminal() => bail!("name a file of Prometheus text, or pipe one in: see --help"),
        None => read(&mut io::stdin()).context("standard input"),
    }
}

fn read<'a>(timer: Identity, series: &[Series], consumers: &'a [Consumer], pairing: &Pairing) -> Reading<'a> {
    let time = percentile::p99(series);
    let consumer = pairing.consumer_of(&timer);
    let rates = match (time, &consumer) {
        (Ok((time, _)), Ok(index)) => {
            let rate = |report: &'a ClientReport| {
                let (records, is_assumed) = pairing.records(&timer, report)?;
                let p99 =
                    P99::new(time, records).ok_or("Its time and batch size are not ones that can be declared.")?;
                Ok(Rate { report, p99, records, is_assumed })
            };
            consumers[*index].variants.iter().map(rate).collect()
        }
        _ => Ok(Vec::new()),
    };
    Reading { timer, samples: percentile::samples(series), time, consumer, rates }
}

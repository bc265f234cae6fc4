"""Gets jobs from AI Hub through Qualcomm's client. hubdiff runs it as `jobs ID...`, `logs ID...` or `recent N`.

It leaves no file. Each line that it prints is one JSON object:

    {"job": ID, "text": hubdiff's JSON, "title": words for a file's name, "note": what it lacks, "failed": whether it did}
    {"job": ID, "logs": [each file in base64]}
    {"job": ID, "reason": why there is none, "unprofiled": whether it is of a kind that has none}
    {"recent": ID}
    {"stop": why nothing more can be had, "absent": whether that is for want of the client}
"""
import base64
import collections
import datetime
import importlib.util
import json
import os
import re
import shlex
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any, Callable, Iterator, Optional, TypeVar

Json = dict[str, Any]
T = TypeVar("T")

STAGES = {"compile": ("compile_time", "compile_peak_memory"),
          "first_load": ("first_load_time", "first_load_peak_memory"),
          "warm_load": ("warm_load_time", "warm_load_peak_memory"),
          "inference": ("estimated_inference_time", "estimated_inference_peak_memory")}
RUNTIMES = ("tflite", "onnx", "qnn_dlc", "qnn_context_binary", "qnn_lib_aarch64_android")
LONGEST_LINEAGE = 5
PAGE_SIZE = 50


class Refusal(Exception):
    """Why a job cannot be had, with the next step."""


class Unprofiled(Refusal):
    """The job is of a kind that has no profile."""


class Outage(Refusal):
    """The next job may fare no better."""


class Stop(Refusal):
    """No job can be had."""


class Absent(Stop):
    """This Python has no client, but another may."""


def how_to_install() -> str:
    """A system's own Python may have no pip, or refuse it."""
    is_managed = sys.prefix == sys.base_prefix and Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").exists()
    python = shlex.quote(sys.executable)
    if is_managed or not importlib.util.find_spec("pip"):
        return f"run: {python} -m venv ~/qai-hub && . ~/qai-hub/bin/activate && pip install --upgrade qai-hub"
    return f"run: {python} -m pip install --upgrade qai-hub"


def how_to_configure() -> str:
    """The client's command is not on the PATH if its environment is not active."""
    command = shutil.which("qai-hub", path=os.path.dirname(sys.executable)) or "qai-hub"
    return f"run: {shlex.quote(command)} configure --api_token TOKEN"


def one_line(error: Exception) -> str:
    """The client draws boxes around its advice."""
    return " ".join(re.sub("[|\u2500-\u257f]", " ", str(error)).split())[:300].rstrip(".") or type(error).__name__


def explain(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    # The client's own errors drop the HTTP status, but the error that they replace has it.
    status = getattr(error, "status_code", None) or getattr(error.__context__, "status_code", None) or 0
    kind = type(error).__name__
    if status == 401:
        return Stop(f"AI Hub refused your token; {how_to_configure()}")
    if status == 426:
        return Stop(f"AI Hub no longer serves this client; {how_to_install()}")
    if status == 429 or kind == "RateLimitedError" or "too many 429" in str(error.__cause__):
        return Outage("AI Hub's rate limit is reached; try again in a few minutes")
    if status >= 500 or kind == "InternalError" or isinstance(error, OSError):
        return Outage("AI Hub cannot be reached, or has a fault; check the connection and try again")
    if status >= 400 or kind == "UserError":
        return Refusal(f"{one_line(error)}; check the id, or ask its owner to share the job")
    return Refusal(f"the client failed with {kind}: {one_line(error)}; {how_to_install()}")


def open_client() -> Any:
    try:
        hub = importlib.import_module("qai_hub")
    except Exception as error:
        raise Absent(f"Qualcomm's client does not load ({one_line(error)}); "
                     f"set HUBDIFF_PYTHON to a Python that has it, or {how_to_install()}")
    try:
        hub.set_verbose(False)  # the first call that reads the client's settings
    except Exception:
        # Its message may quote a line of the settings, and so the token.
        raise Stop(f"Qualcomm's client is not configured; {how_to_configure()}")
    return hub


def kind_of(job: Any) -> str:
    """A job gives its type as text, and a summary as an enum."""
    return str(getattr(job.job_type, "name", job.job_type)).lower()


def lineage(model: Any) -> list[Any]:
    """The jobs that made a model, the last first: a compile that wraps it in ONNX, link, compile, quantize."""
    jobs: list[Any] = []
    while model and len(jobs) < LONGEST_LINEAGE:
        job = model.get_producer() if hasattr(model, "get_producer") else model.producer
        if not job:
            break
        jobs.append(job)
        model = next(iter(job.models), None) if kind_of(job) == "link" else getattr(job, "model", None)
    return jobs


def compile_job_of(makers: list[Any]) -> Any:
    """The one that made the graph. A compile job after a link only wraps it."""
    kinds = [kind_of(job) for job in makers]
    earlier = makers[kinds.index("link"):] if "link" in kinds else makers
    return next((job for job in earlier if kind_of(job) == "compile"), None)


def inputs_of(job: Any, compiled: Any) -> list[Json]:
    """An inference job has no shapes of its own."""
    shapes = getattr(job, "shapes", None)
    if compiled and not shapes:
        shapes = compiled.get_target_shapes() if hasattr(compiled, "get_target_shapes") else compiled.target_shapes
    return [{"name": name, "dtype": dtype, "shape": shape} for name, (shape, dtype) in (shapes or {}).items()]


def flags_of(options: str) -> dict[str, str]:
    flags: dict[str, str] = {}
    for flag, value in re.findall(r"(?<!\S)(--[\w-]+)[=\s]?(.*?)(?=\s*(?<!\S)--|\s*$)", options, re.DOTALL):
        flags[flag] = f"{flags.get(flag, '')} {value.strip()}".strip()
    return {flag: value or "set" for flag, value in flags.items()}


def name_of(jobs: list[Any]) -> str:
    """An unnamed job is called after the one before it, whose id is new at every compile."""
    name = next((job.name for job in jobs if job.name and not re.match("job_j[a-z0-9]{8}", job.name)), jobs[0].name)
    return re.sub(r"(?<=.)(\.(onnx|tflite|dlc|bin|pt2?|pth|so|zip|aimet))+$", "", name)


def runtime_of(model: Any, makers: list[Any], compile_flags: dict[str, str]) -> Optional[str]:
    """The model's type says it, but precompiled ONNX is ONNX too, and a link changes the type."""
    stored, target = model.model_type.name.lower(), compile_flags.get("--target_runtime")
    if stored == "onnx" and (target == "precompiled_qnn_onnx" or "link" in map(kind_of, makers)):
        return "precompiled_qnn_onnx"
    return stored if stored in RUNTIMES else target


def precision_of(makers: list[Any], compile_flags: dict[str, str]) -> Optional[str]:
    for job in makers:
        if kind_of(job) == "quantize":
            plain = "w{}a{}".format(*(dtype.name.removeprefix("INT") for dtype in (job.weights_dtype, job.activations_dtype)))
            if wider := re.search(r"override_qtype=(\w+)", job.options):
                return f"{plain}_mixed_{wider[1].lower()}"
            return f"{plain}_mixed" if "--lite_mp" in flags_of(job.options) else plain
    return compile_flags.get("--quantize_full_type")


def device_of(device: Any) -> Json:
    chipsets = (item.partition(":")[2] for item in device.attributes if item.startswith("chipset:"))
    return {"name": device.name, "os": device.os, "chipset": next(chipsets, None)}


def figures_of(profile: Json) -> Json:
    summary, layers = profile.get("execution_summary") or {}, profile.get("execution_detail") or []
    return {
        "compute_units": collections.Counter(layer.get("compute_unit") for layer in layers),
        "stages": {stage: {"time_us": summary.get(time), "memory_bytes": summary.get(f"{stage}_memory_peak_range"),
                           "peak_memory_bytes": summary.get(peak)}
                   for stage, (time, peak) in STAGES.items() if summary.get(time)},
        "samples_us": summary.get("all_inference_times") or [],
        "layers": [{"name": layer.get("name"), "type": layer.get("type"), "unit": layer.get("compute_unit"),
                    "time_us": layer.get("execution_time"), "cycles": layer.get("execution_cycles")} for layer in layers],
    }


def versions_and_settings(job: Any) -> tuple[Json, Json]:
    results = importlib.import_module("qai_hub.public_rest_api").get_job_results(job._owner.config, job.job_id)
    # Newer profile jobs fill the result of an inference job. The other one is there, but empty.
    detail, *_ = (detail for detail in (results.profile_job_result.profile, results.inference_job_result.detail)
                  if detail.tool_versions or detail.runtime_config)
    return ({tool.name: tool.version for tool in detail.tool_versions},
            {table.name: {item.key: item.value for item in table.properties} for table in detail.runtime_config})


def if_offered(get: Callable[[], T], what: str, missing: list[str]) -> Optional[T]:
    """A job is worth saving without these, unless a second try might bring them."""
    try:
        return get()
    except Exception as error:
        if isinstance(explain(error), (Outage, Stop)):
            raise
        missing.append(what)
        return None


def download(job: Any) -> tuple[Any, Json]:
    """A finished job's status and profile."""
    kind = kind_of(job)
    if kind not in ("profile", "inference"):
        raise Unprofiled(f"it is a {kind} job, which has no profile; name the job that profiled its model")
    if not hasattr(job, "download_profile"):
        raise Unprofiled(f"it is an inference job, and this client gets no profile from one; {how_to_install()}")
    status = job.get_status()
    if not status.finished:  # the download would wait for it
        raise Refusal(f"it has not finished ({status.code.lower().replace('_', ' ')}); try again when it has")
    try:
        profile = job.download_profile() if status.success else {}
    except Exception as error:
        if kind == "profile" or type(error).__name__ != "UserError" or type(explain(error)) is not Refusal:
            raise
        profile = {}
    if status.success and not profile:
        raise Unprofiled("it ran without a profile; submit it again with profile=True")
    return status, profile


def fetch_job(hub: Any, job_id: str) -> Json:
    job = hub.get_job(job_id)
    status, profile = download(job)
    missing: list[str] = []
    makers = if_offered(lambda: lineage(job.model), "compile options", missing) or []
    compiled = compile_job_of(makers)
    compile_flags = flags_of(compiled.options) if compiled else {}
    details = if_offered(lambda: versions_and_settings(job), "versions and runtime settings", missing) if profile else None
    versions, settings = details or ({}, {})
    inputs = if_offered(lambda: inputs_of(job, compiled), "inputs", missing) or []
    note = f"the client did not give its {', or its '.join(missing)}" if missing else None
    report = {
        "source": {"format": "profile"},
        "job_id": job_id,
        "name": name_of([job, *makers]),
        "runtime": runtime_of(job.model, makers, compile_flags),
        "status": "passed" if status.success else "failed",
        "failure": None if status.success else status.message,
        "device": device_of(job.device),
        "completed": job.date.astimezone(datetime.timezone.utc).strftime("%Y-%m-%dT%H:%M:%S"),
        "target_model": job.model.model_id,
        "options": job.options,
        "inputs": inputs,
        "versions": {**versions, "AI Hub": job.hub_version} if job.hub_version else versions,
        "runtime_options": {**settings, "Compile options": compile_flags} if compile_flags else settings,
        "warnings": [{"code": "partly_fetched", "message": note}] if note else [],
    }
    # Without the key, hubdiff infers the precision from the layers.
    if precision := precision_of(makers, compile_flags):
        report["precision"] = precision
    document = {"schema": 1, "problems": [], "reports": [{**report, **figures_of(profile)}]}
    return {"job": job_id, "text": json.dumps(document, indent=1) + "\n", "title": f"{report['name']} {job.device.name}",
            "note": note, "failed": not status.success}


def fetch_logs(hub: Any, job_id: str) -> Json:
    """It is asked only of a finished job, for which the client does not wait."""
    job = hub.get_job(job_id)
    if not hasattr(job, "download_job_logs"):
        raise Stop(f"this client gets no logs; {how_to_install()}")
    with tempfile.TemporaryDirectory() as folder:
        logs = [base64.b64encode(Path(path).read_bytes()).decode() for path in sorted(job.download_job_logs(folder))]
    if not logs:
        raise Refusal("AI Hub has none for this job")
    return {"job": job_id, "logs": logs}


def fetch_all(hub: Any, fetch: Callable[[Any, str], Json], job_ids: list[str]) -> Iterator[Json]:
    """One outage may be that job's own. Two in a row end the run, and are said once."""
    held: list[Json] = []
    for job_id in job_ids:
        try:
            answer, is_outage = fetch(hub, job_id), False
        except Exception as error:
            refusal = explain(error)
            is_outage = isinstance(refusal, Outage)
            if isinstance(refusal, Stop) or (is_outage and held):
                raise refusal
            answer = {"job": job_id, "reason": str(refusal), "unprofiled": isinstance(refusal, Unprofiled)}
        if is_outage:
            held = [answer]
        else:
            yield from [*held, answer]
            held = []
    yield from held


def recent(hub: Any, count: int) -> Iterator[Json]:
    # Without a creator, the list is that of the whole organisation.
    user = importlib.import_module("qai_hub.public_rest_api").get_auth_user(hub.Client().config).email
    kinds = [hub.JobType.PROFILE] + [hub.JobType.INFERENCE] * hasattr(hub.InferenceJob, "download_profile")
    dates: dict[str, datetime.datetime] = {}
    for kind in kinds:
        offset = 0
        while offset < count:
            page = hub.get_job_summaries(offset=offset, limit=min(PAGE_SIZE, count - offset), creator=user, type=kind)
            if not page:
                break
            offset += len(page)
            dates.update((summary.job_id, summary.date) for summary in page)
    for job_id in sorted(dates, key=dates.__getitem__, reverse=True)[:count]:
        yield {"recent": job_id}


def main(command: str, *words: str) -> None:
    # The client prints as it works, and that must not get among the answers.
    with os.fdopen(os.dup(1), "w") as answers:
        os.dup2(2, 1)
        try:
            hub = open_client()
            fetch = fetch_logs if command == "logs" else fetch_job
            for answer in recent(hub, int(words[0])) if command == "recent" else fetch_all(hub, fetch, list(words)):
                print(json.dumps(answer), file=answers, flush=True)
        except Exception as error:
            print(json.dumps({"stop": str(explain(error)), "absent": isinstance(error, Absent)}), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

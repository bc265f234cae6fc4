"""A stand-in for Qualcomm's client. Its jobs are invented, and it opens no connection.

The folder HUB has the service's state in hub.json, and gets a line in `asked` for each job asked for.
With "new", it has the interface of 0.57; else that of 0.42.
"""
import datetime
import enum
import json
import os
import time
from pathlib import Path
from types import SimpleNamespace

FOLDER = Path(os.environ["HUB"])
STATE = json.loads((FOLDER / "hub.json").read_text())
JobType = enum.Enum("JobType", "COMPILE PROFILE INFERENCE QUANTIZE LINK")


class Error(Exception):
    pass


class UserError(Error):
    pass


class RateLimitedError(Error):
    pass


class InternalError(Error):
    pass


class APIException(Exception):
    def __init__(self, status_code):
        super().__init__(f"status {status_code}")
        self.status_code = status_code


def named(name):
    return SimpleNamespace(name=name)


def refuse(status):
    try:
        raise APIException(status) if status else ConnectionError()
    except ConnectionError as error:
        raise InternalError("No connection") from error
    except APIException:
        raise (RateLimitedError if status == 429 else UserError)("Refused\n┌──┐\n| for a reason |\n└──┘") from None


class Client:
    config = "settings"


class Model:
    def __init__(self, facts):
        self.model_id, self.model_type = "mdemo0001", named(facts.get("model_type", "TFLITE"))
        producer = make_job(facts["made_by"]) if "made_by" in facts else None
        if STATE["new"]:
            self.get_producer = lambda: producer
        else:
            self.producer = producer


class Job:
    def __init__(self, job_id, facts):
        self._owner, self._facts = Client(), facts
        self.job_id, self.job_type = job_id, facts.get("kind", "profile")
        self.name, self.options = facts.get("name", "otter"), facts.get("options", "")
        self.hub_version = "aihub-2026.03.01.0"
        self.date = datetime.datetime.fromtimestamp(1772355600 + 86400 * facts.get("day", 0))
        self.device = SimpleNamespace(name=facts.get("device", "Samsung Galaxy S24"), os="14",
                                      attributes=["os:android", "chipset:sm8650"])
        if self.job_type == "link":
            self.models = [Model(facts)]
        else:
            self.model = Model(facts)
        if self.job_type == "quantize":
            self.weights_dtype, self.activations_dtype = named("INT8"), named("INT16")
        shapes = {"sound": ((1, 80), "float16")}
        if self.job_type == "compile" and STATE["new"]:
            self.get_target_shapes = lambda: shapes
        elif self.job_type == "compile":
            self.target_shapes = shapes

    if STATE["new"]:
        def download_job_logs(self, output_dir):
            assert self.get_status().finished, "the client would wait"
            paths = {Path(output_dir, name): text for name, text in self._facts.get("logs", {}).items()}
            for path, text in paths.items():
                path.write_bytes(text.encode("latin-1"))
            return list(map(str, paths))

    def get_status(self):
        code = self._facts.get("status", "SUCCESS")
        return SimpleNamespace(code=code, message=self._facts.get("message", ""), success=code == "SUCCESS",
                               finished=code in ("SUCCESS", "FAILED"))


def download_profile(job):
    assert job.get_status().finished, "the client would wait"
    print("Downloading")
    us = job._facts.get("us", 4000)
    if not us:
        raise UserError("There is no profile")
    return {"execution_summary": {"estimated_inference_time": us, "inference_memory_peak_range": (1 << 20, 5 << 20),
                                  "first_load_time": 90000, "compile_time": 0, "all_inference_times": [us, us + 10, us + 20]},
            "execution_detail": [{"name": "stem", "type": "CONV_2D", "compute_unit": "NPU", "execution_time": us - 500},
                                 {"name": "pick", "type": "TOPK_V2", "compute_unit": "CPU", "execution_time": 500}]}


class ProfileJob(Job):
    shapes = {"image": ((1, 3, 64, 64), "float32")}
    download_profile = download_profile


class InferenceJob(Job):
    if STATE["new"]:
        download_profile = download_profile


def make_job(job_id):
    facts = STATE["jobs"][job_id]
    return {"profile": ProfileJob, "inference": InferenceJob}.get(facts.get("kind", "profile"), Job)(job_id, facts)


def set_verbose(verbose=True):
    if STATE.get("unconfigured"):
        raise ValueError("cannot parse: api_token invented-secret")


def get_job(job_id):
    with open(FOLDER / "asked", "a") as asked:
        print(job_id, os.getpid(), file=asked)
    facts = STATE["jobs"].get(job_id, {"refusal": 404})
    if "refusal" in facts:
        refuse(facts["refusal"])
    if facts.get("hangs"):
        time.sleep(120)
    if facts.get("crashes"):
        os._exit(1)
    return make_job(job_id)


def get_job_summaries(offset=0, limit=50, creator=None, state=None, type=None):
    jobs = [make_job(job_id) for job_id, facts in STATE["jobs"].items()
            if creator in (None, facts.get("creator", "me@example.invalid"))]
    jobs = sorted((job for job in jobs if not type or job.job_type == type.name.lower()), key=lambda job: job.date, reverse=True)
    return [SimpleNamespace(job_id=job.job_id, date=job.date) for job in jobs[offset:offset + min(limit, 2)]]

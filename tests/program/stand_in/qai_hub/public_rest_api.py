"""The stand-in's REST functions."""
from types import SimpleNamespace

from . import STATE, APIException, Client


def get_auth_user(config):
    assert config == Client.config
    return SimpleNamespace(email="me@example.invalid")


def get_job_results(config, job_id):
    assert config == Client.config
    facts = STATE["jobs"][job_id]
    if "results_status" in facts:
        raise APIException(facts["results_status"])
    mode = SimpleNamespace(key="htp_options.performance_mode", value="kHtpBurst")
    detail = SimpleNamespace(tool_versions=[SimpleNamespace(name="QAIRT", version=facts.get("qairt", "2.40.0"))],
                             runtime_config=[SimpleNamespace(name="QNN Delegate", properties=[mode])])
    # As in a protocol buffer, the result that is not set reads as empty.
    empty = SimpleNamespace(tool_versions=[], runtime_config=[])
    filled = facts.get("result", facts.get("kind", "profile"))
    return SimpleNamespace(inference_job_result=SimpleNamespace(detail=detail if filled == "inference" else empty),
                           profile_job_result=SimpleNamespace(profile=detail if filled == "profile" else empty))

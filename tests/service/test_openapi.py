"""Schemathesis, against a site of the test's own."""

import subprocess
import sys

from tests.service.site import RIGHT, Site

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"


def test_schemathesis_finds_no_server_error(course, tmp_path):
    with Site(course, tmp_path) as site:
        id = site.user().grade(RIGHT)["id"]
        command = [sys.executable, "-c", "from schemathesis.cli import schemathesis as s; s()"]
        options = ["--checks", f"{CHECKS},response_schema_conformance", "--seed", "1", "-n", "25"]
        options += ["--phases", "coverage,fuzzing", "--suppress-health-check", "all"]
        # Once with any name and id, and once with real ones, to get past the 404.
        for config in ("", f'[parameters]\n"path.name" = "dubbel"\n"path.id" = "{id}"\n'):
            (tmp_path / "schemathesis.toml").write_text(config)
            run = subprocess.run(
                [*command, "run", f"{site.url}/openapi.json", *options],
                cwd=tmp_path,
                capture_output=True,
                encoding="utf-8",
                timeout=600,
            )
            assert run.returncode == 0, run.stdout + run.stderr
        assert site.query("SELECT count(*) FROM submissions")[0][0] > 5
    assert "Traceback" not in site.log

"""The outcome of `judge check`, as text, JSON and JUnit XML."""

import json
import textwrap
from collections.abc import Sequence

import msgspec

from judge.authoring.check.findings import (
    SCHEMA_VERSION,
    Checked,
    Finding,
    InferredTests,
    Kills,
    Part,
    place,
    subject_name,
)
from judge.files.text import spelt_out
from judge.messages import phrase
from judge.report import junit_xml


def as_text(checked: Checked) -> str:
    lines = [_headline(checked)]
    for inferred in checked.inferred:
        lines += _inferred(inferred)
    if checked.kills:
        lines.append(f"  {kill_rates(checked.kills)}")
    for finding in checked.findings:
        label = f"{phrase('check.warning')}: " if finding.severity == "warning" else ""
        lines.append(f"{finding.place}: {label}{finding.message}")
        if finding.detail:
            lines.append(textwrap.indent(finding.detail, "    "))
    if checked.findings:
        lines.append("")
    return spelt_out("\n".join(lines)) + "\n"


def _headline(checked: Checked) -> str:
    text = f"{'✓' if checked.passed else '✗'} {checked.exercise}"
    if checked.scenarios:
        text += f": {phrase('check.scenarios', count=checked.scenarios)}"
        if samples := [part for part in checked.parts if "/" in part.name]:
            text += f", {phrase('check.samples', count=len(samples))}"
    return text


def _inferred(inferred: InferredTests) -> list[str]:
    subject = (
        phrase("check.inferred_for", name=subject_name(inferred.name)) if inferred.name else ""
    )
    if inferred.why_not:
        return [phrase("check.nothing_inferred", subject=subject, why_not=inferred.why_not)]
    headline = "  " + phrase("check.inferred", count=inferred.scenarios, subject=subject)
    if not inferred.graded:
        headline += phrase("check.as_advice")
    return [headline, *(f"    {line}" for line in inferred.inputs)]


def kill_rates(kills: Kills) -> str:
    by_cases, killed = share(kills, kills.by_cases), share(kills, kills.killed)
    text = phrase("mutants.rates", count=kills.mutants, by_cases=by_cases, killed=killed)
    if kills.marked:
        text += f"; {phrase('mutants.marked', count=kills.marked)}"
    return text


def share(kills: Kills, count: int) -> str:
    return f"{count} ({int(kills.percent(count))}%)"  # rounded down: 100% means all


def summary(results: Sequence[Checked]) -> str:
    severities = [finding.severity for checked in results for finding in checked.findings]
    faults, warnings = severities.count("error"), severities.count("warning")
    failing = sum(not checked.passed for checked in results)
    verdict = phrase("check.all_well")
    if faults:
        verdict = phrase("check.faults", count=faults)
        if len(results) > 1:
            verdict = phrase("check.faults_in", faults=verdict, failing=failing)
    if warnings:
        verdict += f", {phrase('check.warnings', count=warnings)}"
    return phrase("check.summary", count=len(results), verdict=verdict)


def as_json(results: Sequence[Checked]) -> str:
    exercises = [{**msgspec.to_builtins(each), "passed": each.passed} for each in results]
    passed = all(each.passed for each in results)
    data = {"schema_version": SCHEMA_VERSION, "passed": passed, "exercises": exercises}
    return json.dumps(data, indent=2).replace("##[", "#\\u0023[") + "\n"  # see `github.print_grade`


def as_junit(results: Sequence[Checked]) -> str:
    suites = (
        junit_xml.Suite(
            checked.exercise,
            [*map(_verdict, checked.parts)],
            msgspec.structs.asdict(checked.kills) if checked.kills else {},
        )
        for checked in results
    )
    return junit_xml.document("judge check", suites)


def _verdict(part: Part) -> junit_xml.Verdict:
    text = findings_text(part.findings)
    if part.skipped:
        return junit_xml.Verdict(part.name, "skipped", part.skipped)
    if not part.errors:
        return junit_xml.Verdict(part.name, text=text, seconds=part.seconds)
    first = part.errors[0]
    where = place(first.file), first.line
    return junit_xml.Verdict(part.name, "failure", first.message, text, *where, part.seconds)


def findings_text(findings: Sequence[Finding]) -> str:
    return "\n\n".join(map(str, findings))

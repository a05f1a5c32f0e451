"""Turns a character and an obstacle into a plan, and finds what was tried before."""

from msgspec.structs import replace

from timekeeper.campaign.library import Obstacle
from timekeeper.campaign.state import Campaign
from timekeeper.rules.checks import Check
from timekeeper.rules.tasks import Plan, Task


def check_for(campaign: Campaign, who: str, skill_name: str, target: int) -> Check:
    """Someone who lacks the skill uses the campaign's default check."""
    character = campaign.play.character(who)
    skill = character.skill(skill_name) if character else None
    check = skill.check if skill else campaign.house.default_check
    return replace(check, target=target) if check.kind == "high" else check


def plan_for(campaign: Campaign, who: str, obstacle: Obstacle) -> Plan:
    """At its shortest length, for an obstacle of the place where the party is."""
    plan = Plan(
        obstacle.name,
        who,
        obstacle.base,
        check=check_for(campaign, who, obstacle.skill, obstacle.target),
        visibility="blind" if obstacle.blind else "public",
        place=campaign.here.id,
        obstacle=obstacle.id,
        skill=obstacle.skill,
    )
    failed = failed_attempt(campaign, plan)
    return replace(plan, failures=failed.plan.failures, visibility=failed.plan.visibility) if failed else plan


def placed(campaign: Campaign, plan: Plan) -> Plan:
    """A typed task belongs to the place where it is declared, but in Downtime and Travel to its character."""
    follows = campaign.play.mode in ("downtime", "travel") and not plan.obstacle
    return replace(plan, place="" if follows else campaign.here.id)


def failed_attempt(campaign: Campaign, plan: Plan) -> Task | None:
    """The listed task whose failures this plan carries."""
    plan = placed(campaign, plan)
    failed = (task for task in campaign.play.tasks if task.state == "failed")
    return next((task for task in failed if task.plan.is_attempt_at(plan)), None)


def failure_elsewhere(campaign: Campaign, plan: Plan) -> Task | None:
    """The latest of the same name and character in another place: the locked box was carried next door."""
    if failed_attempt(campaign, plan):
        return None
    failed = (*campaign.explored.failed, *(task for task in campaign.play.tasks if task.state == "failed"))
    return next((task for task in reversed(failed) if task.plan.is_for(plan.name, plan.who)), None)

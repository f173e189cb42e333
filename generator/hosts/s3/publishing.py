"""Makes live what a site's shards have sent, once all of them have. Any shard may do it, and two may at once."""

from dataclasses import dataclass

import msgspec

from generator.errors import OutputError
from generator.hosts.s3 import ledger, upload
from generator.hosts.s3.bucket import Bucket, in_parallel
from generator.hosts.s3.ledger import PARTS, PENDING, Upload
from generator.hosts.s3.stages import Stage, in_stages, in_turn
from generator.progress import Progress
from generator.protocol.shards import Shard


class Plan(msgspec.Struct):
    """What is left to do for one part."""

    part: str
    build_key: str
    waiting: dict[str, str]
    """The fingerprint of each object that is to be put in place, by its key."""
    remove: list[str]


@dataclass(frozen=True)
class Pending:
    """The folder of one build of the site."""

    bucket: Bucket
    site: str

    def object(self, key: str) -> str:
        return f"{self._folder}objects/{key}"

    def add(self, plan: Plan) -> None:
        self.bucket.put(
            f"{self._folder}plans/{plan.part}", msgspec.json.encode(plan), "application/json", "no-store", {}
        )

    def mark_sent(self, shard: Shard) -> None:
        self.bucket.put(f"{self._marks}{shard.number}", b"", "text/plain", "no-store", {})

    def sent(self) -> set[int]:
        """The numbers of the shards that have sent all they have."""
        return {int(key.removeprefix(self._marks)) for key in self.bucket.etags(self._marks)}

    def sent_by_other_builds(self) -> set[str]:
        """Shards' numbers. They may be left from a deploy that was given up, or be of this one with other inputs."""
        return {key.rpartition("/")[2] for key in self.bucket.etags(ledger.SENT) if not key.startswith(self._marks)}

    def publish(self, progress: Progress) -> None:
        # What other builds left was compared with a site that is about to change.
        upload.clear(self.bucket, [key for key in self.bucket.etags(PENDING) if self.site not in key], progress)
        try:
            keys = list(self.bucket.etags(f"{self._folder}plans/"))
            plans = in_parallel(self._plan, keys, "Reading the plans", progress)
            # The marks go first, so while they stand, no plan has gone.
            if self.sent():
                _carry_out(self, plans, progress)
        except OutputError:
            if self.sent():
                raise
            return  # Another shard has published it meanwhile, and taken the folder away.
        upload.clear(self.bucket, [key for key in self.bucket.etags(PENDING) if self.site in key], progress)

    def _plan(self, key: str) -> Plan:
        try:
            return msgspec.json.decode(self.bucket.read(key), type=Plan)
        except msgspec.DecodeError:
            raise OutputError(f"{self.bucket.url}{key} is damaged. Delete {PENDING}, and deploy again.") from None

    @property
    def _folder(self) -> str:
        return f"{PENDING}{self.site}/"

    @property
    def _marks(self) -> str:
        return f"{ledger.SENT}{self.site}/"


def _carry_out(pending: Pending, plans: list[Plan], progress: Progress) -> None:
    bucket, etags = pending.bucket, dict[str, str]()
    stages = in_stages([key for plan in plans for key in plan.waiting], str)
    removed = {key for plan in plans for key in plan.remove}
    for plan in plans if removed else ():  # A key may pass from one part to another.
        removed -= ledger.read(bucket, PARTS + plan.part).keys() - set(plan.remove)

    def put_in_place(stage: Stage) -> None:
        keys = stages[stage]
        copied = in_parallel(lambda key: bucket.copy(pending.object(key), key), keys, stage.label, progress)
        etags.update(zip(keys, copied, strict=True))

    in_turn(put_in_place, lambda: in_parallel(bucket.delete, sorted(removed), "Removing", progress))

    def record(plan: Plan) -> None:
        entries = ledger.read(bucket, PARTS + plan.part)
        entries |= {key: Upload(etags[key], fingerprint) for key, fingerprint in plan.waiting.items()}
        for key in plan.remove:
            entries.pop(key, None)
        ledger.write(bucket, entries, PARTS + plan.part, plan.build_key)

    in_parallel(record, plans, "Recording", progress)
    bucket.delete(ledger.KEY)

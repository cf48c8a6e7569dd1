import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from s3fs import S3FileSystem

from extabs_core.errors import InputError
from extabs_core.files import reaching
from extabs_core.sources import read_documents
from extabs_core.store.backend import Backend
from support.corpus import record


@pytest.fixture
def folder(s3):
    url, file = s3.new_url(), io.BytesIO()
    pq.write_table(pa.Table.from_pylist([record(0), record(1)]), file)
    Backend(url).write("papers.parquet", file.getvalue())
    return url


def test_a_folder_is_read_under_a_policy_that_covers_only_what_is_in_it(folder, monkeypatch):
    call = S3FileSystem._call_s3

    async def as_on_aws(fs, method, *arguments, **options):
        if method == "head_object" and folder.endswith(options["Key"]):
            raise PermissionError("Forbidden")
        return await call(fs, method, *arguments, **options)

    monkeypatch.setattr(S3FileSystem, "_call_s3", as_on_aws)
    assert [one.id for one in read_documents(folder)] == ["paper-0", "paper-1"]


def test_a_bucket_name_that_cannot_be_is_wrong_input_and_no_outage(s3):
    with pytest.raises(InputError, match="Check the URL"), reaching("the source"):
        read_documents("s3://no such bucket/papers")

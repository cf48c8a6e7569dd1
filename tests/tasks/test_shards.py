from support.walking import tiny_corpus, walk


def test_a_cached_run_makes_few_requests_however_many_shards_it_has(s3, tmp_path, monkeypatch):
    from s3fs import S3FileSystem

    source, call, requests = tiny_corpus(tmp_path / "papers"), S3FileSystem._call_s3, []

    def counted(fs, method, *arguments, **options):
        requests.append(method)
        return call(fs, method, *arguments, **options)

    monkeypatch.setattr(S3FileSystem, "_call_s3", counted)
    totals = []
    for size in (22, 6):
        url = s3.new_url()
        walk(source, url, f"clean.shard_size={size}")
        requests.clear()
        assert walk(source, url, f"clean.shard_size={size}").built == []
        totals.append(len(requests))

    assert 0 < totals[0] == totals[1] <= 100

"""The guard of all writing among a user's files: it replaces only what we wrote, as we wrote it.

The bytes prove that: a folder keeps a record of their digests, and a lone file carries a seal.
What has neither, as from the first release, is recognised by the code that knows its form.
"""

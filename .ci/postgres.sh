# Source this from bash. It installs PostgreSQL if needed, starts a throwaway cluster on loopback,
# exports STUDIO_TEST_DATABASE_URL, and sets an EXIT trap that stops and deletes the cluster.
# A caller that sets its own EXIT trap must call stop_postgres from it.

postgres_programs() {
    local found
    found=$({ ls -d /usr/lib/postgresql/*/bin/initdb || command -v initdb; } 2>/dev/null | sort -V | tail -n 1)
    [ -n "$found" ] && dirname "$found"
}

install_postgres() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" apt-get install -y -qq --no-install-recommends postgresql
}

# PostgreSQL refuses to run as root.
as_postgres() {
    if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

stop_postgres() {
    if [ -f "$POSTGRES_FOLDER/data/postmaster.pid" ]; then
        as_postgres "$POSTGRES_PROGRAMS/pg_ctl" --silent -D "$POSTGRES_FOLDER/data" -m immediate stop || true
    fi
    rm -rf "$POSTGRES_FOLDER"
}

# In memory if there is room, since each test makes and deletes a hundred files.
postgres_parent() {
    local free_kb
    free_kb=$(df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 { print $4 }')
    if [ -w /dev/shm ] && [ "${free_kb:-0}" -gt 2000000 ]; then echo /dev/shm; else echo /tmp; fi
}

start_postgres() {
    local port
    postgres_programs >/dev/null || install_postgres || return 1
    POSTGRES_PROGRAMS=$(postgres_programs) || return 1
    POSTGRES_FOLDER=$(mktemp -d "$(postgres_parent)/studio-postgres.XXXXXX") || return 1
    trap stop_postgres EXIT
    [ "$(id -u)" != 0 ] || chown postgres "$POSTGRES_FOLDER"
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    as_postgres "$POSTGRES_PROGRAMS/initdb" -D "$POSTGRES_FOLDER/data" -U studio -A trust -E UTF8 \
        --no-locale --no-sync >/dev/null || return 1
    printf '%s = off\n' fsync synchronous_commit full_page_writes jit >>"$POSTGRES_FOLDER/data/postgresql.conf"
    as_postgres "$POSTGRES_PROGRAMS/pg_ctl" --silent -D "$POSTGRES_FOLDER/data" -l "$POSTGRES_FOLDER/log" \
        -o "-h 127.0.0.1 -p $port -k $POSTGRES_FOLDER" start || {
        cat "$POSTGRES_FOLDER/log" >&2
        return 1
    }
    export STUDIO_TEST_DATABASE_URL="postgresql://studio@127.0.0.1:$port/postgres"
}

start_postgres

PRAGMA application_id = 1667330660;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE bans (who TEXT PRIMARY KEY, note TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE careers (
            identity TEXT, game TEXT, tally BLOB NOT NULL, PRIMARY KEY (identity, game)
        ) WITHOUT ROWID;
INSERT INTO "careers" VALUES('token-ada','poker',CAST('{"hands":3,"net":20,"pots_won":2,"best_pot":20,"championships":2,"folds":1}' AS BLOB));
INSERT INTO "careers" VALUES('token-bo','poker',CAST('{"folds":3,"hands":3,"net":-10}' AS BLOB));
INSERT INTO "careers" VALUES('token-cy','poker',CAST('{"folds":2,"hands":3,"net":-10,"pots_won":1,"best_pot":20}' AS BLOB));
CREATE TABLE graded_hands (
            person TEXT, ended INTEGER, table_id TEXT, round INTEGER, game_number INTEGER NOT NULL,
            lineage TEXT NOT NULL, cost INTEGER, counts INTEGER NOT NULL,
            PRIMARY KEY (person, ended, table_id, round)
        ) WITHOUT ROWID;
INSERT INTO "graded_hands" VALUES('token-ada',1800014400,'7j2p9',1,1,'token-ada',NULL,0);
INSERT INTO "graded_hands" VALUES('token-ada',1800014400,'uj8ap',1,1,'token-ada',NULL,0);
INSERT INTO "graded_hands" VALUES('token-ada',1800014400,'uj8ap',2,2,'token-ada',NULL,0);
INSERT INTO "graded_hands" VALUES('token-bo',1800014400,'uj8ap',1,1,'token-bo',NULL,0);
INSERT INTO "graded_hands" VALUES('token-bo',1800014400,'uj8ap',2,2,'token-bo',NULL,0);
INSERT INTO "graded_hands" VALUES('token-bobby',1800014400,'7j2p9',1,1,'token-bobby',NULL,0);
INSERT INTO "graded_hands" VALUES('token-cy',1800014400,'7j2p9',1,1,'token-cy',NULL,0);
INSERT INTO "graded_hands" VALUES('token-cy',1800014400,'uj8ap',1,1,'token-cy',NULL,0);
INSERT INTO "graded_hands" VALUES('token-cy',1800014400,'uj8ap',2,2,'c77288b6a26cf1f658cc92c698b9f0c3',NULL,0);
CREATE TABLE journal (
            table_id TEXT, n INTEGER, entry BLOB NOT NULL, PRIMARY KEY (table_id, n)
        ) WITHOUT ROWID;
INSERT INTO "journal" VALUES('7j2p9',0,CAST('{"version":1,"settings":{"seats":4,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"cash","entrants":null,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":1000,"buy_in":20,"currency":"EUR","money_stakes":null,"hours":3,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":null,"big_blind":null,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":false,"approve_rebuys":false,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"round":1,"ms":20,"state":{"stage":"over","number":1,"variant":"holdem_nl","dealer":1,"cash":[1010,1000,990,0],"rebuys":[0,0,0,0],"seated":[0,1,2],"computers":[],"bought":[0,1,2],"order":[2,0,1],"peeker":null,"exposed":[],"hand":{"terms":{"variant":"holdem_nl","order":[2,0,1],"stacks":[1000,1000,1000,0],"antes":[0,0,0,0],"blinds":[25,0,10,0],"bring_in":0,"sizes":[25],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[25],"small_blind":10,"big_blind":25},"button":1},"stacks":[1010,1000,990,0],"bets":[0,0,0,0],"staked":[10,0,10,0],"live":[0],"queue":[],"street":0,"bet":0,"wagers":1,"sizes":[25],"full_raise":25,"checked":{},"bring_in_due":false,"leader":1,"moves":[[0,2,"blind",10],[0,0,"blind",25],[0,1,"fold",0],[0,2,"fold",0]],"news":[],"phase":"done","cards":[["8c","Kh"],["6h","Qs"],["Jh","Js"],[]],"board":[],"discards":{},"drawn":{},"first_cards":{},"runs":1,"common":0,"reruns":[],"revealed":{},"shown":[],"mucked":[],"dead":[],"shares":[{"seat":0,"amount":20,"pot":0,"half":"whole","run":0}],"suspense":false,"chances":{}},"deck":["8c","Kh","Ah","2h","9s","7h","6s","8h","6h","Qs","As","9d","Ac","Qh","5c","Jd","Jh","Js","8d","Kc","Qc","Ad","Td","Th","6d","8s","4d","7d","4h","2s","5h","Jc","2c","3h","6c","9h","4c","Ks","7c","3s","5d","5s","2d","9c","3c","7s","Ts","3d","4s","Tc","Kd","Qd"],"champion":0,"walkover":false,"positions":{"order":[2,0,1],"button":1,"small":2,"big":0,"missed":[]},"wishes":{},"orbit":2,"amended":null,"added":{},"level":null,"tournament":null,"paced":true,"due_ms":null,"first_release":false,"tda_rules":true}}' AS BLOB));
INSERT INTO "journal" VALUES('uj8ap',0,CAST('{"version":1,"settings":{"seats":4,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"cash","entrants":null,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":2000,"buy_in":20,"currency":"EUR","money_stakes":[0.1,0.2],"hours":3.0,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":10,"big_blind":20,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":true,"approve_rebuys":true,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"round":2,"ms":40,"state":{"stage":"between","number":1,"variant":"holdem_nl","dealer":0,"cash":[2000,400,2010,0],"rebuys":[0,0,0,0],"seated":[0,1,2],"computers":[],"bought":[0,1,2],"order":[1,2,0],"peeker":null,"exposed":[],"hand":{"terms":{"variant":"holdem_nl","order":[1,2,0],"stacks":[2000,2000,2000,0],"antes":[0,0,0,0],"blinds":[0,10,20,0],"bring_in":0,"sizes":[20],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[20],"small_blind":10,"big_blind":20},"button":0},"stacks":[2000,1990,2010,0],"bets":[0,0,0,0],"staked":[0,10,10,0],"live":[2],"queue":[],"street":0,"bet":0,"wagers":1,"sizes":[20],"full_raise":20,"checked":{},"bring_in_due":false,"leader":0,"moves":[[0,1,"blind",10],[0,2,"blind",20],[0,0,"fold",0],[0,1,"fold",0]],"news":[],"phase":"done","cards":[["5c","6d"],["6c","2s"],["7d","2h"],[]],"board":[],"discards":{},"drawn":{},"first_cards":{},"runs":1,"common":0,"reruns":[],"revealed":{},"shown":[],"mucked":[],"dead":[],"shares":[{"seat":2,"amount":20,"pot":0,"half":"whole","run":0}],"suspense":false,"chances":{}},"deck":["5c","6d","Qd","Td","7s","Ks","Jh","5h","6c","2s","5d","3d","Qh","4c","Js","8h","7d","2h","Ts","7c","2c","Kc","9s","Ah","8c","9h","8s","3c","8d","Th","3s","6h","Tc","Jd","9d","7h","6s","Ac","2d","3h","4d","5s","As","Jc","4s","Qs","Qc","Kh","9c","Ad","Kd","4h"],"champion":null,"walkover":false,"positions":{"order":[1,2,0],"button":0,"small":1,"big":2,"missed":[]},"wishes":{},"orbit":2,"amended":null,"added":{"1":-1590},"level":null,"tournament":null,"paced":true,"due_ms":null,"first_release":false,"tda_rules":true}}' AS BLOB));
INSERT INTO "journal" VALUES('uj8ap',1,CAST('[40,{"input":"deal","lineup":{"seated":[0,1,2],"computers":[],"sitting_out":[],"opener":0,"wishes":{},"watched":true}},[13,14,0,15,26,23,26,22,35,27,8,29,17,34,25,27,18,7,1,12,17,29,28,24,7,20,1,22,10,0,16,18,17,4,5,4,2,3,10,4,11,7,2,6,4,4,5,1,2,2,1],0]' AS BLOB));
CREATE TABLE mistakes (
            id INTEGER PRIMARY KEY, person TEXT NOT NULL, ended INTEGER NOT NULL,
            table_id TEXT NOT NULL, round INTEGER NOT NULL, move INTEGER NOT NULL,
            kind TEXT NOT NULL, habit TEXT NOT NULL, cost INTEGER NOT NULL, grave INTEGER NOT NULL,
            tries INTEGER NOT NULL DEFAULT 0, streak INTEGER NOT NULL DEFAULT 0,
            tried INTEGER NOT NULL DEFAULT 0, UNIQUE (person, ended, table_id, round, move)
        );
CREATE TABLE nights (id TEXT PRIMARY KEY, record BLOB NOT NULL);
INSERT INTO "nights" VALUES('7j2p9-1',CAST('{"type":"cash","version":2,"title":"No-limit hold''em","first_stack":1000,"buy_in":20,"currency":"EUR","shows_money":false,"accounts":{"token-ada":{"who":{"name":"Ada","kind":"person","key":"token-ada","face":"frog"},"net":10,"seat":0,"stack":1010,"played":true,"hands":1},"token-bobby":{"who":{"name":"Bobby","kind":"person","key":"token-bobby","face":"dog"},"seat":1,"stack":1000,"played":true,"hands":1},"token-cy":{"who":{"name":"Cy","kind":"person","key":"token-cy","face":"cat"},"net":-10,"seat":2,"stack":990,"played":true,"hands":1}},"corrections":[],"annals":{"hands":1,"luck":{},"biggest_pot":{"name":"Ada","hand":1,"pot":20,"holding":"","winner":"","winning":"","chance":null,"pots":[]},"worst_beat":null,"beat_rank":0,"points":[[0,{"token-cy":0,"token-ada":0,"token-bobby":0}],[1,{"token-ada":10,"token-bobby":0,"token-cy":-10}]],"stride":1},"last_hand":true,"over":true}' AS BLOB));
INSERT INTO "nights" VALUES('uj8ap-1',CAST('{"type":"cash","version":2,"title":"No-limit hold''em","first_stack":1000,"buy_in":20,"currency":"EUR","shows_money":false,"accounts":{"token-ada":{"who":{"name":"Ada","kind":"person","key":"token-ada","face":"frog"},"net":10,"seat":0,"stack":1010,"played":true,"hands":1},"token-bo":{"who":{"name":"Bo","kind":"person","key":"token-bo","face":"owl"},"seat":1,"stack":1000,"played":true,"hands":1},"token-cy":{"who":{"name":"Cy","kind":"person","key":"token-cy","face":"cat"},"net":-10,"seat":2,"stack":990,"played":true,"hands":1}},"corrections":[],"annals":{"hands":1,"luck":{},"biggest_pot":{"name":"Ada","hand":1,"pot":20,"holding":"","winner":"","winning":"","chance":null,"pots":[]},"worst_beat":null,"beat_rank":0,"points":[[0,{"token-cy":0,"token-ada":0,"token-bo":0}],[1,{"token-ada":10,"token-bo":0,"token-cy":-10}]],"stride":1},"last_hand":true,"over":true}' AS BLOB));
INSERT INTO "nights" VALUES('uj8ap-2',CAST('{"type":"cash","version":2,"title":"No-limit hold''em","first_stack":2000,"buy_in":20,"currency":"EUR","shows_money":true,"accounts":{"token-ada":{"who":{"name":"Ada","kind":"person","key":"token-ada","face":"frog"},"seat":0,"stack":2000,"played":true,"hands":1},"token-bo":{"who":{"name":"Bo","kind":"person","key":"token-bo","face":"owl"},"net":-10,"seat":1,"stack":400,"played":true,"hands":1},"token-cy":{"who":{"name":"Cy","kind":"person","key":"token-cy","face":"cat"},"net":10,"seat":2,"stack":2010,"played":true,"hands":1}},"corrections":[{"name":"Bo","by":"Ada","after_hand":1,"was":1990,"now":400}],"annals":{"hands":1,"luck":{},"biggest_pot":{"name":"Cy","hand":1,"pot":20,"holding":"","winner":"","winning":"","chance":null,"pots":[]},"worst_beat":null,"beat_rank":0,"points":[[0,{"token-bo":0,"token-cy":0,"token-ada":0}],[1,{"token-ada":0,"token-bo":-10,"token-cy":10}]],"stride":1},"last_hand":false,"over":false}' AS BLOB));
CREATE TABLE past (
            night TEXT PRIMARY KEY, ended INTEGER NOT NULL, title TEXT NOT NULL,
            players INTEGER NOT NULL, winner TEXT NOT NULL
        , person TEXT);
INSERT INTO "past" VALUES('7j2p9-1',1800014400,'No-limit hold''em',3,'Ada','token-ada');
INSERT INTO "past" VALUES('uj8ap-1',1800014400,'No-limit hold''em',3,'Ada','token-ada');
CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT NOT NULL, record BLOB NOT NULL);
INSERT INTO "people" VALUES('token-ada','Ada',CAST('{"id":"token-ada","name":"Ada","face":"frog","owner":true,"devices":{"token-ada":{"lineage":{"id":"token-ada"},"browser":true,"said":"Ada"}},"pin_offered":true}' AS BLOB));
INSERT INTO "people" VALUES('token-cy','Cy',CAST('{"id":"token-cy","name":"Cy","face":"cat","devices":{"token-cy":{"lineage":{"id":"token-cy"},"browser":true,"said":"Cy"},"token-cy-vouched":{"lineage":{"id":"c77288b6a26cf1f658cc92c698b9f0c3","rank":1,"vouched_by":"Ada"},"browser":true,"said":"Cy","told_rank":1}},"vouchings":1,"pin_offered":true}' AS BLOB));
INSERT INTO "people" VALUES('token-bo','Bo',CAST('{"id":"token-bo","name":"Bo","face":"owl","devices":{"token-bo":{"lineage":{"id":"token-bo"},"browser":true,"said":"Bo"},"token-bobby":{"lineage":{"id":"token-bobby"},"browser":true,"said":"Bobby"},"token-bo-tablet":{"lineage":{"id":"token-bo"},"browser":true,"said":"Bo"}},"absorbed":["token-bobby"],"pin":{"hashed":"scrypt1$8676ffd55c66dc11d415e1f1d2479890$cd58f59c98a3fa97941a2f15f2cc410e361b49c1b3c323f236b199da8b3d43a9","lineage":{"id":"token-bo"}},"pin_offered":true}' AS BLOB));
CREATE TABLE placings (
            identity TEXT, night TEXT, name TEXT NOT NULL, net INTEGER NOT NULL,
            place INTEGER NOT NULL, ended INTEGER NOT NULL, PRIMARY KEY (identity, night)
        ) WITHOUT ROWID;
INSERT INTO "placings" VALUES('token-ada','7j2p9-1','Ada',0,1,1800014400);
INSERT INTO "placings" VALUES('token-ada','uj8ap-1','Ada',0,1,1800014400);
INSERT INTO "placings" VALUES('token-bo','7j2p9-1','Bobby',0,2,1800014400);
INSERT INTO "placings" VALUES('token-bo','uj8ap-1','Bo',0,2,1800014400);
INSERT INTO "placings" VALUES('token-cy','7j2p9-1','Cy',0,3,1800014400);
INSERT INTO "placings" VALUES('token-cy','uj8ap-1','Cy',0,3,1800014400);
CREATE TABLE repayments (
            payer TEXT NOT NULL, payee TEXT NOT NULL, currency TEXT NOT NULL,
            money INTEGER NOT NULL, entered INTEGER NOT NULL, entered_by TEXT NOT NULL,
            undone_by TEXT, number INTEGER PRIMARY KEY
        );
INSERT INTO "repayments" VALUES('token-cy','token-ada','EUR',5,1800014400,'Ada',NULL,1);
INSERT INTO "repayments" VALUES('token-cy','token-ada','EUR',7,1800014400,'Ada','Ada',2);
CREATE TABLE room_settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
INSERT INTO "room_settings" VALUES('currency',CAST('EUR' AS BLOB));
INSERT INTO "room_settings" VALUES('house_games',CAST('[{"name":"","game":"poker","settings":{"seats":4,"skill":"random","pace":"instant","advice":null,"fill":false,"seed":null,"format":"cash","entrants":null,"variant":"holdem_nl","choices":["draw","stud5","stud7","stud7_hilo","holdem","holdem_nl"],"stakes":null,"starting_cash":2000,"buy_in":20,"currency":"EUR","money_stakes":[0.1,0.2],"hours":3.0,"level_minutes":15,"levels":null,"payouts":null,"late_levels":0,"rebuy_levels":0,"add_on":0,"break_every":0,"ante":10,"min_bet":10,"medium_bet":25,"max_bet":50,"small_blind":10,"big_blind":20,"big_blind_ante":0,"straddle":false,"run_twice":false,"rise_every":0,"max_raises":3,"check_raise":true,"rebuys":true,"approve_rebuys":true,"stand_ins":true,"reveal_all":false,"show_skill":false,"turn_seconds":null,"bank_seconds":0},"saved_by":""}]' AS BLOB));
INSERT INTO "room_settings" VALUES('main_table',CAST('uj8ap' AS BLOB));
INSERT INTO "room_settings" VALUES('unread_results',CAST('{"token-ada":["uj8ap-1",1800057600.04,true],"token-cy":["uj8ap-1",1800057600.04,true],"uj8ap":["uj8ap-1",1800057600.04,false],"token-bo":["uj8ap-1",1800057600.04,false]}' AS BLOB));
CREATE TABLE rounds (
            table_id TEXT NOT NULL, round INTEGER NOT NULL, game TEXT NOT NULL,
            ended INTEGER NOT NULL, record BLOB NOT NULL, ran_s INTEGER NOT NULL DEFAULT 0, UNIQUE (table_id, round)
        );
INSERT INTO "rounds" VALUES('7j2p9',1,'poker',1800014400,CAST('{"round":1,"game_number":1,"ended":1800014400,"names":["Ada","Bobby","Cy",""],"keys":["token-ada","token-bobby","token-cy",null],"result":{"standings":[1010,1000,990,0],"tallies":[{"hands":1,"net":10,"pots_won":1,"best_pot":20},{"folds":1,"hands":1},{"folds":1,"hands":1,"net":-10},{}],"scores":[],"record":{"version":3,"number":1,"terms":{"variant":"holdem_nl","order":[2,0,1],"stacks":[1000,1000,1000,0],"antes":[0,0,0,0],"blinds":[25,0,10,0],"bring_in":0,"sizes":[25],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[25],"small_blind":10,"big_blind":25},"button":1},"dealt":[["8c","Kh"],["6h","Qs"],["Jh","Js"],[]],"discards":{},"board":[],"moves":[[0,2,"blind",10],[0,0,"blind",25],[0,1,"fold",0],[0,2,"fold",0]],"street":0,"finishing_stacks":[1010,1000,990,0],"rerun":[],"revealed":{},"chances":{},"tournament":null}},"saw":{},"lineages":{}}' AS BLOB),0);
INSERT INTO "rounds" VALUES('uj8ap',1,'poker',1800014400,CAST('{"round":1,"game_number":1,"ended":1800014400,"names":["Ada","Bo","Cy",""],"keys":["token-ada","token-bo","token-cy",null],"result":{"standings":[1010,1000,990,0],"tallies":[{"hands":1,"net":10,"pots_won":1,"best_pot":20},{"folds":1,"hands":1},{"folds":1,"hands":1,"net":-10},{}],"scores":[],"record":{"version":3,"number":1,"terms":{"variant":"holdem_nl","order":[2,0,1],"stacks":[1000,1000,1000,0],"antes":[0,0,0,0],"blinds":[25,0,10,0],"bring_in":0,"sizes":[25],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[25],"small_blind":10,"big_blind":25},"button":1},"dealt":[["Th","2c"],["6c","5s"],["Ah","As"],[]],"discards":{},"board":[],"moves":[[0,2,"blind",10],[0,0,"blind",25],[0,1,"fold",0],[0,2,"fold",0]],"street":0,"finishing_stacks":[1010,1000,990,0],"rerun":[],"revealed":{},"chances":{},"tournament":null}},"saw":{},"lineages":{}}' AS BLOB),0);
INSERT INTO "rounds" VALUES('uj8ap',2,'poker',1800014400,CAST('{"round":2,"game_number":2,"ended":1800014400,"names":["Ada","Bo","Cy",""],"keys":["token-ada","token-bo","token-cy",null],"result":{"standings":[2000,1990,2010,0],"tallies":[{"folds":1,"hands":1},{"folds":1,"hands":1,"net":-10},{"hands":1,"net":10,"pots_won":1,"best_pot":20},{}],"scores":[],"record":{"version":3,"number":1,"terms":{"variant":"holdem_nl","order":[1,2,0],"stacks":[2000,2000,2000,0],"antes":[0,0,0,0],"blinds":[0,10,20,0],"bring_in":0,"sizes":[20],"max_raises":null,"check_raise":true,"debt":false,"dead_antes":false,"lenient":false,"reserved":true,"full_blind":true,"half_bet_reopens":true,"stakes":{"sizes":[20],"small_blind":10,"big_blind":20},"button":0},"dealt":[["5c","6d"],["6c","2s"],["7d","2h"],[]],"discards":{},"board":[],"moves":[[0,1,"blind",10],[0,2,"blind",20],[0,0,"fold",0],[0,1,"fold",0]],"street":0,"finishing_stacks":[2000,1990,2010,0],"rerun":[],"revealed":{},"chances":{},"tournament":null}},"saw":{},"lineages":{"2":"c77288b6a26cf1f658cc92c698b9f0c3"}}' AS BLOB),0);
CREATE TABLE running_time (seconds INTEGER NOT NULL);
INSERT INTO "running_time" VALUES(0);
CREATE TABLE scores (
            game TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
            time_ms INTEGER NOT NULL, ended INTEGER NOT NULL, origin TEXT NOT NULL
        , person TEXT);
CREATE TABLE tab_nights (night TEXT PRIMARY KEY, left_off_by TEXT);
INSERT INTO "tab_nights" VALUES('7j2p9-1',NULL);
INSERT INTO "tab_nights" VALUES('uj8ap-1','Ada');
CREATE TABLE table_notes (
            table_id TEXT NOT NULL, text TEXT NOT NULL, restored INTEGER NOT NULL
        );
CREATE TABLE tables (id TEXT PRIMARY KEY, sheet BLOB NOT NULL);
INSERT INTO "tables" VALUES('7j2p9',CAST('{"game":"poker","seats":[{"name":"Ada","kind":"person","key":"token-ada","face":"frog","browser":true,"gone":true},{"name":"Bo","kind":"person","key":"token-bo","face":"dog","browser":true,"lineage":"token-bobby"},{"name":"Cy","kind":"person","key":"token-cy","face":"cat","browser":true,"gone":true},null],"host":1,"address":"127.0.0.1","version":2,"clock_ms":40,"game_number":1,"dealt":[{"name":"Ada","key":"token-ada"},{"name":"Bobby","key":"token-bo","lineage":"token-bobby"},{"name":"Cy","key":"token-cy"},null],"tallies":{"token-ada":{"hands":1,"net":10,"pots_won":1,"best_pot":20,"championships":1},"token-cy":{"folds":1,"hands":1,"net":-10},"token-bo":{"folds":1,"hands":1}},"ranked":[1],"round":1,"seq":23,"attended_s":0.040000021,"played_s":1800014400}' AS BLOB));
INSERT INTO "tables" VALUES('uj8ap',CAST('{"game":"poker","seats":[{"name":"Ada","kind":"person","key":"token-ada","face":"frog","browser":true},{"name":"Bo","kind":"person","key":"token-bo","face":"owl","browser":true,"purchase":{"amount":5,"needs_approval":true}},{"name":"Cy","kind":"person","key":"token-cy","face":"cat","browser":true,"lineage":"c77288b6a26cf1f658cc92c698b9f0c3"},null],"host":0,"address":"127.0.0.1","version":2,"clock_ms":40,"game_number":2,"first_round":2,"dealt":[{"name":"Ada","key":"token-ada"},{"name":"Bo","key":"token-bo"},{"name":"Cy","key":"token-cy","lineage":"c77288b6a26cf1f658cc92c698b9f0c3"},null],"tallies":{"token-ada":{"folds":1,"hands":1},"token-bo":{"folds":1,"hands":1,"net":-10},"token-cy":{"hands":1,"net":10,"pots_won":1,"best_pot":20}},"ranked":[0,1,2],"round":3,"seeded_after":1,"seq":32,"attended_s":0.06000003999999999,"played_s":1800014400}' AS BLOB));
CREATE TABLE uncounted (night TEXT PRIMARY KEY);
CREATE TABLE winnings (
            account TEXT, currency TEXT, night TEXT, money INTEGER NOT NULL,
            played INTEGER NOT NULL, ranked INTEGER NOT NULL, PRIMARY KEY (account, currency, night)
        ) WITHOUT ROWID;
INSERT INTO "winnings" VALUES('token-ada','EUR','7j2p9-1',20,1800014400,1);
INSERT INTO "winnings" VALUES('token-ada','EUR','uj8ap-1',20,1800014400,1);
INSERT INTO "winnings" VALUES('token-bo','EUR','7j2p9-1',0,1800014400,1);
INSERT INTO "winnings" VALUES('token-bo','EUR','uj8ap-1',0,1800014400,1);
INSERT INTO "winnings" VALUES('token-cy','EUR','7j2p9-1',-20,1800014400,1);
INSERT INTO "winnings" VALUES('token-cy','EUR','uj8ap-1',-20,1800014400,1);
CREATE INDEX ranking ON scores (game, board, points DESC, time_ms);
COMMIT;
